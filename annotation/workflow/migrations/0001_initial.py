import django.db.models.deletion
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
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("round", models.PositiveIntegerField(default=1)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("labeling", "Labelling"),
                            ("arbitration", "Arbitration"),
                            ("spot_check", "Spot check"),
                            ("accepted", "Accepted"),
                            ("rejected", "Rejected"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="labeling",
                        max_length=12,
                    ),
                ),
                ("size", models.PositiveIntegerField()),
                ("slots", models.PositiveSmallIntegerField(default=2)),
                ("again", models.BooleanField(default=False)),
                ("note", models.TextField(blank=True)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="batches",
                        to="projects.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField()),
                (
                    "comment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="flag", to="corpus.comment"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                (
                    "queue",
                    models.CharField(
                        choices=[
                            ("labeling", "Labelling"),
                            ("arbitration", "Arbitration"),
                            ("spot-check", "Spot check"),
                        ],
                        max_length=12,
                    ),
                ),
                ("slot", models.PositiveSmallIntegerField()),
                ("rank", models.BigIntegerField()),
                ("slots", models.PositiveSmallIntegerField(db_default=2)),
                ("labeller_a", models.BigIntegerField(db_default=0)),
                ("labeller_b", models.BigIntegerField(db_default=0)),
                ("labeller_c", models.BigIntegerField(db_default=0)),
                ("leased_at", models.DateTimeField(null=True)),
                ("held_until", models.DateTimeField(null=True)),
                ("asked_at", models.DateTimeField(null=True)),
                ("closed_at", models.DateTimeField(null=True)),
                ("dropped", models.BooleanField(db_default=False)),
                ("conceded", models.BooleanField(db_default=False)),
                ("label", models.TextField(null=True)),
                ("severity", models.TextField(null=True)),
                ("fix_size", models.TextField(null=True)),
                ("category", models.TextField(null=True)),
                ("vague", models.BooleanField(db_default=False)),
                ("reason", models.TextField(db_default="")),
                ("guideline_version", models.PositiveIntegerField(null=True)),
                (
                    "assignee",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tasks",
                        to="workflow.batch",
                    ),
                ),
                (
                    "comment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tasks",
                        to="corpus.comment",
                    ),
                ),
                (
                    "duplicate_of",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.comment",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to="projects.project",
                    ),
                ),
                (
                    "pull",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to="corpus.pullrequest",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="replies",
                        to="workflow.task",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="LostLease",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "why",
                    models.TextField(
                        choices=[
                            ("skipped", "You skipped this task."),
                            ("freed", "A lead freed your lease, so your answer was not stored."),
                            (
                                "taken",
                                "Your lease ran out and somebody else took this task, so your answer was not stored.",
                            ),
                        ]
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("task", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="workflow.task")),
            ],
        ),
        migrations.CreateModel(
            name="Deferral",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("until", models.DateTimeField()),
                (
                    "queue",
                    models.CharField(
                        choices=[
                            ("labeling", "Labelling"),
                            ("arbitration", "Arbitration"),
                            ("spot-check", "Spot check"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to="projects.project",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deferrals",
                        to="workflow.task",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                ("checked", models.PositiveIntegerField()),
                ("matches", models.PositiveIntegerField()),
                ("accepted", models.BooleanField()),
                ("checker_arbitrated", models.BooleanField()),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="verdicts",
                        to="workflow.batch",
                    ),
                ),
            ],
            options={
                "ordering": ["round"],
            },
        ),
        migrations.AddConstraint(
            model_name="batch",
            constraint=models.UniqueConstraint(fields=("project", "number"), name="one_batch_a_number"),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("closed_at", None)),
                fields=["project", "queue", "labeller_a", "labeller_b", "labeller_c", "slots", "rank"],
                name="open_by_kind",
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("closed_at", None)), fields=["pull", "queue", "rank"], name="open_by_pull"
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(fields=["batch", "round", "queue", "closed_at"], name="tasks_by_batch"),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("assignee__isnull", False)),
                fields=["assignee", "project", "queue", "leased_at"],
                name="tasks_by_person",
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("closed_at", None), ("assignee__isnull", False)),
                fields=["project"],
                name="leases",
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("queue", "arbitration")), fields=["project", "id"], name="disputes"
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(
                fields=("comment", "batch", "round", "queue", "slot"), name="one_task_a_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(
                condition=models.Q(("assignee__isnull", False)),
                fields=("comment", "batch", "round", "queue", "assignee"),
                name="one_slot_a_person",
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("slots__in", (2, 3)),
                    models.Q(
                        ("slot", 0),
                        models.Q(("queue", "labeling"), ("slot__lt", models.F("slots"))),
                        _connector="OR",
                    ),
                ),
                name="two_or_three_slots",
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("labeller_a", models.F("assignee")),
                        ("labeller_b", models.F("assignee")),
                        ("labeller_c", models.F("assignee")),
                        _connector="OR",
                        _negated=True,
                    ),
                    ("assignee", None),
                    _connector="OR",
                ),
                name="nobody_judges_their_own_label",
            ),
        ),
        migrations.AddIndex(
            model_name="deferral",
            index=models.Index(fields=["project", "queue", "until"], name="current_deferrals"),
        ),
        migrations.AddConstraint(
            model_name="deferral",
            constraint=models.UniqueConstraint(fields=("task", "user"), name="one_deferral_a_person"),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.UniqueConstraint(fields=("batch", "round"), name="one_verdict_a_round"),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.UniqueConstraint(
                condition=models.Q(("accepted", True)), fields=("batch",), name="accepted_once"
            ),
        ),
    ]
