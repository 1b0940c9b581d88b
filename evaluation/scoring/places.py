"""Where a comment or defect lies, and whether that is in the high-risk zone."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from annotation.corpus.records import Comment, Defect

Zone = Callable[[str | None], bool]


class Place(NamedTuple):
    """Empty where unknown, so that places can be sorted."""

    path: str
    side: str
    lines: tuple[int, ...]


def place_of(record: Comment | Defect) -> Place:
    return Place(record.file_path or "", record.side, tuple(record.line_range or ()))


def distance(a: Place, b: Place) -> int | None:
    """Lines between two ranges in one file: 0 if they overlap, None if they cannot be compared."""
    if not (a.path and a.lines and b.lines) or a.path != b.path or a.side != b.side:
        return None
    return max(a.lines[0] - b.lines[1], b.lines[0] - a.lines[1], 0)


def risk_zone(patterns: Sequence[str]) -> Zone:
    spec = GitIgnoreSpec.from_lines(patterns)

    @cache
    def is_high_risk(path: str | None) -> bool:
        return spec.match_file(path) if path else False

    return is_high_risk
