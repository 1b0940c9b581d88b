from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypedDict

from annotation.corpus.drift import Spot
from evaluation.hindsight.szz.history import Commit

GAP = 3  # lines this close are one place


class Place(TypedDict):
    """On the new side of the pinned diff."""

    file_path: str
    line_start: int
    line_end: int
    changed: bool  # otherwise the fix only added code there


@dataclass
class Finding:
    """A later fix, and the lines of one PR that it touched."""

    pr_id: str
    fix: Commit
    lines: dict[tuple[str, int], bool] = field(default_factory=dict)  # whether each was changed
    patches: dict[str, None] = field(default_factory=dict)  # the fix's files that led here, in order

    def add(self, spots: Iterable[Spot], changed: bool, patch: str) -> None:
        for path, line_range in spots:
            for line in line_range or ():
                self.lines[path, line] = changed or self.lines.get((path, line), False)
        self.patches[patch] = None

    def places(self) -> list[Place]:
        """The likeliest first: changed lines before added ones, and then the longest."""
        places: list[Place] = []
        for (path, line), changed in sorted(self.lines.items()):
            if places and places[-1]["file_path"] == path and line - places[-1]["line_end"] <= GAP:
                places[-1]["line_end"] = line
                places[-1]["changed"] |= changed
            else:
                places.append(Place(file_path=path, line_start=line, line_end=line, changed=changed))
        return sorted(
            places, key=lambda place: (not place["changed"], place["line_start"] - place["line_end"])
        )
