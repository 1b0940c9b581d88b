"""What a reader is given, and what it gives back."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from annotation.corpus.formats.files import InputFile
from annotation.corpus.formats.values import Invalid
from annotation.language import tr

Kind = Literal["prs", "comments", "defects", "runs"]
Row = dict[str, Any]
Rows = Iterable[tuple[int, Row | Invalid]]  # each with its number in the file


class Part(NamedTuple):
    """Rows of one kind from one file, with the fields of docs/records.md. They are checked afterwards."""

    kind: Kind
    file: str
    rows: Rows
    reviewer: str | None = None  # for comments that name none, where the stem of `file` will not do


@dataclass
class Reading:
    """The user's options, and what readers have to tell besides their rows."""

    encoding: str | None = None
    reviewer: str | None = None
    pr: str | None = None
    kind: Kind = "comments"  # what the files in hand were given as
    left_out: Counter[str] = field(default_factory=Counter)  # by what they were: "suppressed results"
    notes: list[str] = field(default_factory=list)
    only_pr: str | None = None  # where the files of PRs hold just one
    reviewed: dict[str, list[str]] = field(default_factory=dict)  # the PRs that each reviewer reported on
    loose_paths: set[str] = field(default_factory=set)  # as in `Dataset`

    def pr_of(self, file: InputFile) -> str | None:
        return self.pr and self.pr.replace("{name}", file.below_folder or file.stem)


def left_out_lines(left_out: Counter[str]) -> list[str]:
    return [tr("{what} left out: {n:,}", what=tr(what), n=n) for what, n in left_out.items() if n]


# A reader gets all the files of its format together. It gives `Invalid` in place of a bad row, and raises
# `BadInput` for a file that it cannot read on.
Reader = Callable[[Sequence[InputFile], Reading], Iterable[Part]]
