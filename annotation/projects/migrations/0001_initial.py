import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import annotation.language
import annotation.projects.models.project


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Project",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        help_text="Letters, digits and hyphens. Commands use it too.",
                        unique=True,
                        verbose_name="address",
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("is_demo", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("guideline", models.TextField(blank=True)),
                ("guideline_version", models.PositiveIntegerField(default=1)),
                (
                    "categories",
                    models.JSONField(default=annotation.projects.models.project.default_categories),
                ),
                (
                    "slots",
                    models.PositiveSmallIntegerField(
                        choices=[(2, "Two, who must agree"), (3, "Three, by majority")],
                        default=2,
                        help_text="A change applies to new batches.",
                        verbose_name="annotators for each comment",
                    ),
                ),
                (
                    "practice_size",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="0 turns practice off. Twenty is a good start.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="practice comments",
                    ),
                ),
                (
                    "practice_pass_percent",
                    models.PositiveIntegerField(
                        default=80,
                        help_text="Percent that must match the gold label.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="pass mark for practice",
                    ),
                ),
                (
                    "batch_size",
                    models.PositiveIntegerField(
                        default=100,
                        help_text="Comments.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5000),
                        ],
                        verbose_name="batch size",
                    ),
                ),
                (
                    "lease_minutes",
                    models.PositiveIntegerField(
                        default=30,
                        help_text="Minutes until an idle task goes to others.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="lease",
                    ),
                ),
                (
                    "dispute_steps",
                    models.PositiveIntegerField(
                        default=2,
                        help_text="How far apart two Ps must be in severity or fix size.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ],
                        verbose_name="steps that make a dispute",
                    ),
                ),
                (
                    "wait_hours",
                    models.PositiveIntegerField(
                        default=24,
                        help_text="Hours that a dispute waits for replies, and a task for someone better placed.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(720),
                        ],
                        verbose_name="wait for others",
                    ),
                ),
                (
                    "sample_percent",
                    models.PositiveIntegerField(
                        default=10,
                        help_text="Percent of a batch, rounded up.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="spot-check sample",
                    ),
                ),
                (
                    "pass_percent",
                    models.PositiveIntegerField(
                        default=90,
                        help_text="Percent of the sample that must match.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="pass mark",
                    ),
                ),
                (
                    "rejection_limit",
                    models.PositiveIntegerField(
                        default=2,
                        help_text="Rejections after which a batch waits for a lead.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="rejection limit",
                    ),
                ),
                (
                    "min_severity",
                    models.CharField(
                        choices=[
                            ("info", "info"),
                            ("low", "low"),
                            ("medium", "medium"),
                            ("high", "high"),
                            ("critical", "critical"),
                            ("blocker", "blocker"),
                        ],
                        default="low",
                        help_text="Milder defects do not count.",
                        max_length=8,
                        verbose_name="severity floor",
                    ),
                ),
                (
                    "risk_tolerance",
                    models.CharField(
                        choices=[("S", "S"), ("M", "M"), ("L", "L")],
                        default="L",
                        help_text="The largest fix that counts, where a PR states none.",
                        max_length=1,
                        verbose_name="risk tolerance",
                    ),
                ),
                (
                    "minutes_read",
                    models.FloatField(
                        default=1.5,
                        validators=[
                            django.core.validators.MinValueValidator(0.01),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="minutes to read a comment",
                    ),
                ),
                (
                    "minutes_gained",
                    models.FloatField(
                        default=20,
                        validators=[
                            django.core.validators.MinValueValidator(0.01),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="minutes gained by a hit",
                    ),
                ),
                (
                    "minutes_gained_s",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0.01),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="… with fix size S",
                    ),
                ),
                (
                    "minutes_gained_m",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0.01),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="… with fix size M",
                    ),
                ),
                (
                    "minutes_gained_l",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0.01),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="… with fix size L",
                    ),
                ),
                ("high_risk", models.JSONField(default=annotation.projects.models.project.default_high_risk)),
                (
                    "high_risk_weight",
                    models.FloatField(
                        default=3,
                        help_text="In weighted recall.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="weight of a high-risk defect",
                    ),
                ),
                (
                    "flood_threshold",
                    models.PositiveIntegerField(
                        default=10,
                        help_text="When none is a hit.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="comments that flood a PR",
                    ),
                ),
                (
                    "require_verification",
                    models.BooleanField(default=False, verbose_name="count verified defects only"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "username",
                    models.CharField(
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("is_active", models.BooleanField(default=True)),
                ("is_founder", models.BooleanField(default=False)),
                ("is_demo", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("username"), name="one_user_a_name"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "lead",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("params", models.JSONField(default=dict)),
                ("language", models.CharField(default=annotation.language.current, max_length=8)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=8,
                    ),
                ),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("progress", models.CharField(blank=True, max_length=200)),
                ("result", models.JSONField(default=dict)),
                ("error", models.TextField(blank=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="jobs",
                        to="projects.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="JobFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("field", models.CharField(max_length=20)),
                ("name", models.TextField()),
                ("sealed", models.BinaryField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="files", to="projects.job"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("roles", models.JSONField(default=list)),
                ("active", models.BooleanField(default=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="members",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("project"), models.F("user"), name="one_membership_a_project"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("action", models.CharField(max_length=40)),
                ("batch", models.PositiveIntegerField(null=True)),
                ("round", models.PositiveIntegerField(null=True)),
                ("comment_id", models.BigIntegerField(null=True)),
                ("detail", models.JSONField(default=dict)),
                ("reason", models.TextField(blank=True)),
                ("sealed", models.BooleanField(default=False)),
                (
                    "actor",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, to="projects.project"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["project", "id"], name="history"),
                    models.Index(fields=["project", "batch", "id"], name="batch_history"),
                ],
            },
        ),
    ]
