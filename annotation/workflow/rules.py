"""When answers agree, what they merge to, and what a spot check can tell."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb, sqrt
from statistics import median_high, median_low, multimode
from typing import Any

from annotation.vocabulary import FIX_SIZES, SEVERITIES


@dataclass(frozen=True)
class Answer:
    label: str
    severity: str | None = None
    fix_size: str | None = None
    category: str | None = None
    vague: bool = False
    duplicate_of_id: int | None = None
    reason: str = ""

    def shown(self) -> dict[str, Any]:
        """Without the id of a comment, which would tell whose file it came from."""
        return {name: value for name, value in vars(self).items() if name != "duplicate_of_id"}


def _step(scale: tuple[str, ...], value: str | None) -> int:
    return scale.index(str(value))


def disputed(a: Answer, b: Answer, *, steps: int) -> bool:
    if a.label != "P" or b.label != "P":
        return a.label != b.label
    severities = abs(_step(SEVERITIES, a.severity) - _step(SEVERITIES, b.severity))
    fix_sizes = abs(_step(FIX_SIZES, a.fix_size) - _step(FIX_SIZES, b.fix_size))
    return max(severities, fix_sizes) >= steps


def _most_named[T](values: Iterable[T | None]) -> T | None:
    winners = multimode(value for value in values if value is not None)
    return winners[0] if len(winners) == 1 else None


def split(answers: Sequence[Answer], *, steps: int) -> bool:
    """No two of a comment's answers agree, so it needs arbitration."""
    return all(disputed(a, b, steps=steps) for a, b in combinations(answers, 2))


def merged(*answers: Answer) -> Answer:
    """One answer from those of a comment that is not split. Only the majority's letter has a say."""
    [label] = multimode(answer.label for answer in answers)
    same = [answer for answer in answers if answer.label == label]
    if label != "P":
        duplicate_of_id = _most_named(answer.duplicate_of_id for answer in same)
        return Answer(label, vague=any(answer.vague for answer in same), duplicate_of_id=duplicate_of_id)
    return Answer(
        "P",
        severity=SEVERITIES[median_high(_step(SEVERITIES, answer.severity) for answer in same)],
        fix_size=FIX_SIZES[median_low(_step(FIX_SIZES, answer.fix_size) for answer in same)],
        category=_most_named(answer.category for answer in same),
    )


def share_of(count: int, percent: int) -> int:
    """Rounded up, and in integers: as floats, 7% of 100 would round up to 8."""
    return -(-count * percent // 100)


def chance_to_pass(*, size: int, accuracy: float, sample_percent: int, pass_percent: int) -> float:
    """How often a batch with this share of right labels is accepted. The draw is without replacement."""
    sample, right = share_of(size, sample_percent), round(size * accuracy)
    passing = range(share_of(sample, pass_percent), sample + 1)
    return sum(comb(right, k) * comb(size - right, sample - k) for k in passing) / comb(size, sample)


def wilson_interval(matches: int, checked: int) -> tuple[float, float]:
    """The 95% interval of a proportion."""
    z2 = 1.959964**2
    centre = (matches + z2 / 2) / (checked + z2)
    spread = sqrt(z2 * (matches * (checked - matches) / checked + z2 / 4)) / (checked + z2)
    return max(centre - spread, 0), min(centre + spread, 1)
