from datetime import timedelta
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy

from annotation.vocabulary import DEFAULT_CATEGORIES, DEFAULT_HIGH_RISK, FIX_SIZES, SEVERITIES


def _between(low: float, high: float) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def default_categories() -> list[str]:
    return list(DEFAULT_CATEGORIES)


def default_high_risk() -> list[str]:
    return list(DEFAULT_HIGH_RISK)


class Project(models.Model):
    slug = models.SlugField(
        gettext_lazy("address"),
        unique=True,
        help_text=gettext_lazy("Letters, digits and hyphens. Commands use it too."),
    )
    name = models.CharField(gettext_lazy("name"), max_length=100)
    is_demo = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)  # raised by whatever may change a figure

    # `annotation.guideline` writes both. Empty stands for the starting guide, in each reader's language.
    guideline = models.TextField(blank=True)
    guideline_version = models.PositiveIntegerField(default=1)
    categories = models.JSONField(default=default_categories)
    slots = models.PositiveSmallIntegerField(
        gettext_lazy("annotators for each comment"),
        default=2,
        choices=[(2, gettext_lazy("Two, who must agree")), (3, gettext_lazy("Three, by majority"))],
        help_text=gettext_lazy("A change applies to new batches."),
    )
    practice_size = models.PositiveIntegerField(
        gettext_lazy("practice comments"),
        default=0,
        validators=_between(0, 200),
        help_text=gettext_lazy("0 turns practice off. Twenty is a good start."),
    )
    practice_pass_percent = models.PositiveIntegerField(
        gettext_lazy("pass mark for practice"),
        default=80,
        validators=_between(1, 100),
        help_text=gettext_lazy("Percent that must match the gold label."),
    )
    batch_size = models.PositiveIntegerField(
        gettext_lazy("batch size"),
        default=100,
        validators=_between(1, 5000),
        help_text=gettext_lazy("Comments."),
    )
    lease_minutes = models.PositiveIntegerField(
        gettext_lazy("lease"),
        default=30,
        validators=_between(1, 1440),
        help_text=gettext_lazy("Minutes until an idle task goes to others."),
    )
    dispute_steps = models.PositiveIntegerField(
        gettext_lazy("steps that make a dispute"),
        default=2,
        validators=_between(1, 6),
        help_text=gettext_lazy("How far apart two Ps must be in severity or fix size."),
    )
    wait_hours = models.PositiveIntegerField(
        gettext_lazy("wait for others"),
        default=24,
        validators=_between(1, 720),
        help_text=gettext_lazy(
            "Hours that a dispute waits for replies, and a task for someone better placed."
        ),
    )
    sample_percent = models.PositiveIntegerField(
        gettext_lazy("spot-check sample"),
        default=10,
        validators=_between(1, 100),
        help_text=gettext_lazy("Percent of a batch, rounded up."),
    )
    pass_percent = models.PositiveIntegerField(
        gettext_lazy("pass mark"),
        default=90,
        validators=_between(1, 100),
        help_text=gettext_lazy("Percent of the sample that must match."),
    )
    rejection_limit = models.PositiveIntegerField(
        gettext_lazy("rejection limit"),
        default=2,
        validators=_between(1, 10),
        help_text=gettext_lazy("Rejections after which a batch waits for a lead."),
    )

    min_severity = models.CharField(
        gettext_lazy("severity floor"),
        max_length=8,
        default="low",
        choices=[(name, name) for name in SEVERITIES],
        help_text=gettext_lazy("Milder defects do not count."),
    )
    risk_tolerance = models.CharField(
        gettext_lazy("risk tolerance"),
        max_length=1,
        default="L",
        choices=[(name, name) for name in FIX_SIZES],
        help_text=gettext_lazy("The largest fix that counts, where a PR states none."),
    )
    minutes_read = models.FloatField(
        gettext_lazy("minutes to read a comment"), default=1.5, validators=_between(0.01, 1000)
    )
    minutes_gained = models.FloatField(
        gettext_lazy("minutes gained by a hit"), default=20, validators=_between(0.01, 100_000)
    )
    minutes_gained_s = models.FloatField(
        gettext_lazy("… with fix size S"), null=True, blank=True, validators=_between(0.01, 100_000)
    )
    minutes_gained_m = models.FloatField(
        gettext_lazy("… with fix size M"), null=True, blank=True, validators=_between(0.01, 100_000)
    )
    minutes_gained_l = models.FloatField(
        gettext_lazy("… with fix size L"), null=True, blank=True, validators=_between(0.01, 100_000)
    )
    high_risk = models.JSONField(default=default_high_risk)
    high_risk_weight = models.FloatField(
        gettext_lazy("weight of a high-risk defect"),
        default=3,
        validators=_between(1, 100),
        help_text=gettext_lazy("In weighted recall."),
    )
    flood_threshold = models.PositiveIntegerField(
        gettext_lazy("comments that flood a PR"),
        default=10,
        validators=_between(1, 1000),
        help_text=gettext_lazy("When none is a hit."),
    )
    require_verification = models.BooleanField(gettext_lazy("count verified defects only"), default=False)

    WORKFLOW_SETTINGS = (
        "batch_size",
        "slots",
        "lease_minutes",
        "dispute_steps",
        "wait_hours",
        "sample_percent",
        "pass_percent",
        "rejection_limit",
        "practice_size",
        "practice_pass_percent",
        "categories",
    )
    SCORING_SETTINGS = (
        "min_severity",
        "risk_tolerance",
        "minutes_read",
        "minutes_gained",
        "minutes_gained_s",
        "minutes_gained_m",
        "minutes_gained_l",
        "high_risk_weight",
        "flood_threshold",
        "require_verification",
        "high_risk",
    )

    @property
    def lease(self) -> timedelta:
        return timedelta(minutes=self.lease_minutes)

    @property
    def wait(self) -> timedelta:
        return timedelta(hours=self.wait_hours)
