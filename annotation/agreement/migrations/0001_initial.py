import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpus", "0001_initial"),
        ("projects", "0002_append_only_history"),
        ("workflow", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Case",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("again", models.BooleanField(default=False)),
                ("batch", models.PositiveIntegerField()),
                ("version", models.PositiveIntegerField()),
                ("letters", models.CharField(max_length=3)),
                ("final", models.CharField(max_length=1)),
                (
                    "settled_by",
                    models.CharField(
                        choices=[
                            ("ruling", "Ruling"),
                            ("concession", "Concession"),
                            ("majority", "Majority"),
                            ("spot_check", "Spot Check"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "comment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.comment"
                    ),
                ),
                (
                    "decision",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="workflow.task",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="projects.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mistakes",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kinds", models.JSONField()),
                (
                    "verdict",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="workflow.verdict"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Overruled",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(max_length=1)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="overruled",
                        to="agreement.case",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="workflow.task",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("again", models.BooleanField(default=False)),
                ("batch", models.PositiveIntegerField()),
                ("version", models.PositiveIntegerField()),
                ("comments", models.BigIntegerField(default=0)),
                ("pairs", models.BigIntegerField(default=0)),
                ("agreed", models.BigIntegerField(default=0)),
                ("coincident", models.BigIntegerField(default=0)),
                ("p", models.BigIntegerField(default=0)),
                ("h", models.BigIntegerField(default=0)),
                ("s", models.BigIntegerField(default=0)),
                ("d", models.BigIntegerField(default=0)),
                ("f", models.BigIntegerField(default=0)),
                ("counts", models.JSONField(default=dict)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="projects.project",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(fields=["project", "batch"], name="cases_by_batch"),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(fields=["project", "id"], name="latest_cases"),
        ),
        migrations.AddIndex(
            model_name="overruled",
            index=models.Index(fields=["user", "case"], name="overruled_by_person"),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                fields=("project", "again", "batch", "version"), name="one_tally"
            ),
        ),
    ]
