import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpus", "0001_initial"),
        ("projects", "0002_append_only_history"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="PullSummary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("unverified", models.PositiveIntegerField()),
                ("verified", models.PositiveIntegerField()),
                ("withdrawn", models.PositiveIntegerField()),
                ("unconfirmed", models.PositiveIntegerField()),
                ("edited_at", models.PositiveIntegerField(db_default=0)),
                (
                    "pull",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="summary",
                        to="corpus.pullrequest",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("hash", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("complete_only", models.BooleanField()),
                ("provisional", models.BooleanField()),
                ("counts", models.JSONField()),
                ("guideline", models.TextField()),
                ("guideline_version", models.PositiveIntegerField()),
                ("settings", models.JSONField()),
                ("runs", models.JSONField()),
                ("report", models.TextField()),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="projects.job",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="releases",
                        to="projects.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReleasedPull",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("packed", models.BinaryField()),
                (
                    "pull",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="corpus.pullrequest",
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pulls", to="gold.release"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SampledDefect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("defect_id", models.TextField()),
                (
                    "pull",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.pullrequest"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="IndexedDefect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("defect_id", models.TextField()),
                ("opening", models.TextField()),
                ("file_path", models.TextField(null=True)),
                ("severity", models.TextField(null=True)),
                ("gravity", models.PositiveSmallIntegerField()),
                ("category", models.TextField(null=True)),
                (
                    "state",
                    models.TextField(
                        choices=[
                            ("unverified", "Unverified"),
                            ("verified", "Verified"),
                            ("withdrawn", "Withdrawn"),
                        ]
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="projects.project",
                    ),
                ),
                (
                    "pull",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corpus.pullrequest",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["project", "-gravity", "pull", "defect_id", "state"],
                        name="verification_queue",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("pull", "defect_id"), name="one_entry_a_defect")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="release",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_release_a_name"),
        ),
    ]
