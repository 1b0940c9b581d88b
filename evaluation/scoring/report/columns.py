"""The figures that tables show: what each is called, how it is written and which rows lie behind it."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

from annotation.language import mark, tr
from evaluation.scoring.phrases import headed, sentences
from evaluation.scoring.report.pen import percent

Row = dict[str, Any]

whole, decimal = "{:,}".format, "{:.2f}".format


class Figure(NamedTuple):
    english_heading: str
    english_meaning: str
    write: Callable[[Any], str]
    kind: str
    criteria: Row = {}

    @property
    def heading(self) -> str:
        return tr(self.english_heading)

    @property
    def meaning(self) -> str:
        return tr(self.english_meaning)


FIGURES = {
    "prs": Figure(mark("PRs"), mark("The pull requests that it reviewed"), whole, "prs"),
    "comments": Figure(mark("Comments"), mark("All that it wrote"), whole, "comments"),
    "hits": Figure(mark("Hits"), mark("Defects found, each once"), whole, "comments", {"hit": True}),
    "hints": Figure(
        mark("Hints"), mark("Pointers and repeats; they enter no score"), whole, "comments", {"hint": True}
    ),
    "novel_hits": Figure(
        mark("Novel hits"),
        mark("Hits that human review missed"),
        whole,
        "defects",
        {"outcome": "found", "origin": "novel"},
    ),
    "f1": Figure(mark("F1"), mark("Precision and recall in one; it decides the rank"), decimal, "comments"),
    "precision": Figure(mark("Precision"), mark("Comments that are hits"), percent, "comments"),
    "recall": Figure(mark("Recall"), mark("Defects that it found"), percent, "defects"),
    "zones.high_risk.recall": Figure(
        mark("High-risk recall"),
        mark("Defects in high-risk files that it found"),
        percent,
        "defects",
        {"zone": "high_risk"},
    ),
    "fpir": Figure(
        mark("FPIR"), mark("False comments for each pull request"), decimal, "comments", {"label": "F"}
    ),
    "cer": Figure(mark("CER"), mark("Minutes gained for each minute of reading"), decimal, "comments"),
    "novel_cer": Figure(mark("Novel CER"), mark("CER from novel hits alone"), decimal, "comments"),
    "net_precision": Figure(
        mark("Net precision"), mark("Hits less false comments, for each comment"), decimal, "comments"
    ),
    "independent_recall": Figure(
        mark("Independent recall"),
        mark("Recall on defects that no tool supplied"),
        percent,
        "defects",
        {"origin": "independent"},
    ),
    "weighted_recall": Figure(
        mark("Weighted recall"), mark("High-risk defects weigh more"), decimal, "defects"
    ),
    "severity_kappa.kappa": Figure(
        mark("Severity kappa"),
        mark("How well it judges the severity of its hits"),
        decimal,
        "comments",
        {"rated": True},
    ),
}
BOARD = (
    "comments",
    "hits",
    "novel_hits",
    "precision",
    "recall",
    "zones.high_risk.recall",
    "fpir",
    "f1",
    "cer",
)


def points(difference: float) -> str:
    """A difference between two percentages."""
    return tr("{points:+.0f} pt", points=100 * difference)


def legend(paths: Iterable[str], stress: str = "{}") -> str:
    """What the figures mean. `stress` is the format of their headings."""
    lines = (
        headed(stress.format(figure.heading), figure.meaning[0].lower() + figure.meaning[1:])
        for figure in map(FIGURES.__getitem__, paths)
    )
    return sentences(tr("{claim}.", claim=line) for line in lines)


def value_at(run: Row, path: str) -> Any:
    return reduce(getitem, path.split("."), run)
