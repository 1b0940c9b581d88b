import django.db.models.deletion
from django.db import migrations, models

import annotation.corpus.redaction.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("projects", "0002_append_only_history"),
    ]

    operations = [
        migrations.CreateModel(
            name="PullRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pr_id", models.TextField()),
                ("title", models.TextField(null=True)),
                ("description", models.TextField(null=True)),
                ("repository", models.TextField(null=True)),
                ("url", models.TextField(null=True)),
                ("outcome", models.TextField(null=True)),
                ("base_sha", models.TextField(null=True)),
                ("head_sha", models.TextField(null=True)),
                ("commit_messages", models.JSONField(null=True)),
                ("risk_tolerance", models.TextField(null=True)),
                ("diff_digest", models.TextField(null=True)),
                ("introduced_by", models.TextField(null=True)),
                ("retired", models.TextField(null=True)),
                ("drift", models.JSONField(null=True)),
                ("extra", models.JSONField(null=True)),
                ("revised", models.BooleanField(db_default=False)),
                ("released", models.BooleanField(db_default=False)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pulls",
                        to="projects.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DiffFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("path", models.TextField()),
                ("old_path", models.TextField()),
                ("added", models.PositiveIntegerField()),
                ("removed", models.PositiveIntegerField()),
                ("hunks", models.JSONField()),
                ("patch", models.TextField()),
                (
                    "pull",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="corpus.pullrequest",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Defect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_path", models.TextField(null=True)),
                ("line_start", models.PositiveIntegerField(null=True)),
                ("line_end", models.PositiveIntegerField(null=True)),
                ("side", models.TextField(db_default="new")),
                ("defect_id", models.TextField()),
                ("description", models.TextField()),
                ("severity", models.TextField(null=True)),
                ("fix_size", models.TextField(null=True)),
                ("category", models.TextField(null=True)),
                ("source", models.TextField(db_default="human_review")),
                ("created_at", models.DateTimeField(null=True)),
                ("reproduction", models.TextField(null=True)),
                ("method", models.TextField(null=True)),
                ("withdrawn", models.TextField(null=True)),
                ("from_comments", models.BooleanField(db_default=False)),
                ("merged_into", models.TextField(null=True)),
                ("extra", models.JSONField(null=True)),
                ("revised", models.BooleanField(db_default=False)),
                (
                    "pull",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="defects",
                        to="corpus.pullrequest",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Redaction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=annotation.corpus.redaction.models.new_key, max_length=64)),
                ("kinds_off", models.JSONField(default=list)),
                ("rules", models.JSONField(default=list)),
                ("last_rule", models.PositiveIntegerField(default=0)),
                ("pending", models.BooleanField(default=False)),
                ("masked_at", models.PositiveIntegerField(default=0)),
                ("spellings", models.JSONField(default=dict)),
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reviewer", models.TextField()),
                ("kind", models.TextField(default="replay")),
                ("pr_ids", models.JSONField(null=True)),
                ("commits", models.JSONField(null=True)),
                ("admitted", models.BooleanField(default=False)),
                ("extra", models.JSONField(null=True)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="runs",
                        to="projects.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_path", models.TextField(null=True)),
                ("line_start", models.PositiveIntegerField(null=True)),
                ("line_end", models.PositiveIntegerField(null=True)),
                ("side", models.TextField(db_default="new")),
                ("key", models.TextField()),
                ("local_id", models.JSONField(null=True)),
                ("original_comment", models.TextField()),
                ("followed_from", models.JSONField(null=True)),
                ("created_at", models.DateTimeField(null=True)),
                ("reviewer_severity", models.TextField(null=True)),
                ("reviewer_category", models.TextField(null=True)),
                ("extra", models.JSONField(null=True)),
                ("label", models.TextField(null=True)),
                ("severity", models.TextField(null=True)),
                ("fix_size", models.TextField(null=True)),
                ("category", models.TextField(null=True)),
                ("defect_id", models.TextField(null=True)),
                ("link_state", models.TextField(null=True)),
                ("vague", models.BooleanField(db_default=False)),
                ("duplicate_of", models.JSONField(null=True)),
                (
                    "label_source",
                    models.TextField(
                        choices=[
                            ("imported", "Imported"),
                            ("workflow", "Workflow"),
                            ("corrected", "Corrected"),
                        ],
                        null=True,
                    ),
                ),
                ("revised", models.BooleanField(db_default=False)),
                ("excluded", models.TextField(null=True)),
                ("queued", models.BooleanField(db_default=False)),
                (
                    "project",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="comments",
                        to="projects.project",
                    ),
                ),
                (
                    "pull",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="comments",
                        to="corpus.pullrequest",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="comments",
                        to="corpus.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KnownValues",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pr_id", models.TextField()),
                ("placeholders", models.JSONField()),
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
            options={
                "constraints": [models.UniqueConstraint(fields=("project", "pr_id"), name="one_list_a_pr")],
            },
        ),
        migrations.AddConstraint(
            model_name="pullrequest",
            constraint=models.UniqueConstraint(fields=("project", "pr_id"), name="one_pr_an_id"),
        ),
        migrations.AddConstraint(
            model_name="difffile",
            constraint=models.UniqueConstraint(fields=("pull", "position"), name="one_file_a_position"),
        ),
        migrations.AddConstraint(
            model_name="defect",
            constraint=models.UniqueConstraint(fields=("pull", "defect_id"), name="one_defect_an_id"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(fields=("project", "reviewer"), name="one_run_a_reviewer"),
        ),
        migrations.AddIndex(
            model_name="comment",
            index=models.Index(
                condition=models.Q(("excluded", None), ("label", None)),
                fields=["project", "run", "pull"],
                name="unlabelled",
            ),
        ),
        migrations.AddIndex(
            model_name="comment",
            index=models.Index(
                condition=models.Q(("excluded", None), ("label", None), ("queued", False)),
                fields=["project"],
                name="unqueued",
            ),
        ),
        migrations.AddIndex(
            model_name="comment",
            index=models.Index(
                condition=models.Q(("label", None), _negated=True),
                fields=["run", "label_source", "project", "queued", "excluded"],
                name="labelled",
            ),
        ),
        migrations.AddIndex(
            model_name="comment",
            index=models.Index(condition=models.Q(("queued", True)), fields=["run"], name="queued"),
        ),
        migrations.AddIndex(
            model_name="comment",
            index=models.Index(
                condition=models.Q(("excluded__isnull", False)), fields=["project", "pull"], name="excluded"
            ),
        ),
        migrations.AddConstraint(
            model_name="comment",
            constraint=models.UniqueConstraint(fields=("pull", "run", "key"), name="one_comment_an_identity"),
        ),
        migrations.AddConstraint(
            model_name="comment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("label", None), ("label__in", ("P", "H", "S", "D", "F")), _connector="OR"
                ),
                name="a_known_label",
            ),
        ),
        migrations.AddConstraint(
            model_name="comment",
            constraint=models.CheckConstraint(
                condition=models.Q(("queued", False), ("excluded", None), _connector="OR"),
                name="excluded_are_not_queued",
            ),
        ),
    ]
