"""The query strings of the reports, which pages and API share."""

from math import isfinite
from typing import get_args

from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    FloatField,
    IntegerField,
    ValidationError,
)

from annotation.language import tr
from annotation.projects.api.base import Form
from annotation.vocabulary import LABELS
from evaluation.scoring.depth import BANDS, UNPLACED
from evaluation.scoring.detail import Link, WhyNot
from evaluation.scoring.report.behind import ORIGINS


def _text(help_text: str | None = None) -> CharField:
    return CharField(required=False, max_length=2000, help_text=help_text)


def _flag(help_text: str) -> BooleanField:
    return BooleanField(required=False, help_text=help_text)


def _choice(*options: str) -> ChoiceField:
    return ChoiceField(options, required=False)


def _a_number(value: float) -> None:
    if not isfinite(value):
        raise ValidationError(tr("A valid number is required."))


def _minutes(help_text: str) -> FloatField:
    return FloatField(
        required=False, min_value=0.01, max_value=100_000, validators=[_a_number], help_text=help_text
    )


class FilterSerializer(Form):
    release = IntegerField(required=False, min_value=1, max_value=2**62, help_text="A release's id.")
    repository = _text()
    category = _text("Only this category's defects count; all noise is still charged.")
    common_prs = _flag("Only the PRs that every run reviewed.")


class TimesSerializer(FilterSerializer):
    minutes_gained = _minutes("By a hit, whatever its fix size. The project's settings stay as they are.")
    minutes_read = _minutes("For a comment.")


class ReviewerSerializer(TimesSerializer):
    reviewer = _text("Default: the best tool.")


class PairSerializer(TimesSerializer):
    a = _text("Default: the best tool.")
    b = _text("Default: the best of the others.")


class PlacedSerializer(FilterSerializer):
    reviewer = _text()
    pr_id = _text()
    zone = _choice("high_risk", "ordinary")
    band = IntegerField(
        required=False,
        min_value=UNPLACED,
        max_value=len(BANDS) - 1,
        help_text="Of depth in the diff, as in a reviewer's `depth`.",
    )


class CommentsSerializer(PlacedSerializer):
    label = _choice(*LABELS, "unjudged")  # type: ignore[assignment]
    hit = _flag("The one comment that earns each hit.")
    hint = _flag("One comment for each hint.")
    rated = _flag("Hits with both the reviewer's severity and the defect's.")
    flooded = _flag("On a PR that its reviewer flooded.")
    link = _choice(*get_args(Link))


class DefectsSerializer(PlacedSerializer):
    outcome = _choice("found", "missed")
    other = _text("A second reviewer.")
    other_outcome = _choice("found", "missed")
    in_category = _text()
    in_repository = _text()
    origin = _choice(*ORIGINS)
    verified = _flag("It has a reproduction.")
    status = _choice("counts", *get_args(WhyNot))


class PrsSerializer(FilterSerializer):
    reviewer = _text()
    outcome = _choice("silent", "commented", "flooded")


LISTS = {"comments": CommentsSerializer, "defects": DefectsSerializer, "prs": PrsSerializer}
TIMES = ("minutes_gained", "minutes_read")
