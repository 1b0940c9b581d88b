"""What to pull. The command line and the API check it with the same serializer."""

import re
from dataclasses import dataclass
from datetime import UTC, date
from typing import Any, Self

from rest_framework import serializers

from annotation.corpus.formats.forges.model import Pull
from annotation.corpus.formats.forges.rows import Choices
from annotation.language import tr
from annotation.projects.api.base import Form
from annotation.sources.forges.github import GitHub
from annotation.sources.forges.gitlab import GitLab
from annotation.sources.forges.remote import Forge

FORGES: dict[str, type[Forge]] = {"github": GitHub, "gitlab": GitLab}
MOST_NUMBERS = 10_000


class Words(serializers.ListField):
    """A list, or one text with commas or spaces, as people type it."""

    def to_internal_value(self, data: Any) -> Any:
        items = data if isinstance(data, (list, tuple)) else [data]
        words = [word.lstrip("#!") for item in items for word in re.findall(r"[^\s,]+", str(item))]
        return super().to_internal_value(words)


class Day(serializers.DateField):
    def to_internal_value(self, value: Any) -> Any:
        return super().to_internal_value(value) if value else None


def _names(meaning: str) -> Words:
    return Words(child=serializers.CharField(max_length=200), max_length=200, default=list, help_text=meaning)


class OrderSerializer(Form):
    forge = serializers.ChoiceField(list(FORGES))
    repository = serializers.CharField(max_length=180, help_text="Such as `owner/name` or `group/sub/name`.")
    since = Day(default=None, allow_null=True, help_text="The first day of merging or closing, in UTC.")
    until = Day(default=None, allow_null=True, help_text="The last such day.")
    numbers = Words(child=serializers.IntegerField(min_value=1), max_length=MOST_NUMBERS, default=list)
    conversation = serializers.BooleanField(default=False, help_text="Take the general conversation too.")
    bots = _names("Ordinary accounts that a program writes with.")
    seniors = _names("Their comments on code become defects without labelling.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        name, since, until = attrs["repository"], attrs["since"], attrs["until"]
        pattern = FORGES[attrs["forge"]].repository_pattern
        if not re.fullmatch(pattern, name, re.ASCII) or {".", ".."} & set(name.split("/")):
            raise serializers.ValidationError({"repository": tr("Give its path, such as owner/name.")})
        if bool(since or until) == bool(attrs["numbers"]):
            raise serializers.ValidationError({"since": tr("Give either dates or numbers.")})
        if since and until and until < since:
            raise serializers.ValidationError({"until": tr("The last day lies before the first.")})
        return attrs


@dataclass(frozen=True)
class Order:
    forge: str
    repository: str
    since: date | None
    until: date | None
    numbers: list[int]
    choices: Choices

    @classmethod
    def of(cls, valid: dict[str, Any]) -> Self:
        """From what `OrderSerializer` has checked."""
        data = dict(valid)
        names = (tuple(sorted(data.pop(name))) for name in ("bots", "seniors"))
        choices = Choices(data.pop("conversation"), *names)
        return cls(**data, choices=choices)

    def covers(self, pull: Pull) -> bool:
        if pull.outcome == "open" or not pull.closed_at:
            return False
        return (self.since or date.min) <= pull.closed_at.astimezone(UTC).date() <= (self.until or date.max)
