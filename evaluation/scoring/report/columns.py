"""The figures that tables show: what each is called, how it is written and which rows lie behind it."""

from collections.abc import Callable
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

from evaluation.scoring.report.pen import percent

Row = dict[str, Any]

whole, decimal = "{:,}".format, "{:.2f}".format


class Figure(NamedTuple):
    heading: str
    meaning: str
    write: Callable[[Any], str]
    kind: str
    criteria: Row = {}


FIGURES = {
    "prs": Figure("PRs", "The pull requests that it reviewed", whole, "prs"),
    "comments": Figure("Comments", "All that it wrote", whole, "comments"),
    "hits": Figure("Hits", "Defects found, each once", whole, "comments", {"hit": True}),
    "hints": Figure("Hints", "Pointers and repeats; they enter no score", whole, "comments", {"hint": True}),
    "novel_hits": Figure(
        "Novel hits",
        "Hits that human review missed",
        whole,
        "defects",
        {"outcome": "found", "origin": "novel"},
    ),
    "f1": Figure("F1", "Precision and recall in one; it decides the rank", decimal, "comments"),
    "precision": Figure("Precision", "Comments that are hits", percent, "comments"),
    "recall": Figure("Recall", "Defects that it found", percent, "defects"),
    "zones.high_risk.recall": Figure(
        "High-risk recall",
        "Defects in high-risk files that it found",
        percent,
        "defects",
        {"zone": "high_risk"},
    ),
    "fpir": Figure("FPIR", "False comments for each pull request", decimal, "comments", {"label": "F"}),
    "cer": Figure("CER", "Minutes gained for each minute of reading", decimal, "comments"),
    "novel_cer": Figure("Novel CER", "CER from novel hits alone", decimal, "comments"),
    "net_precision": Figure(
        "Net precision", "Hits less false comments, for each comment", decimal, "comments"
    ),
    "independent_recall": Figure(
        "Independent recall",
        "Recall on defects that no tool supplied",
        percent,
        "defects",
        {"origin": "independent"},
    ),
    "weighted_recall": Figure("Weighted recall", "High-risk defects weigh more", decimal, "defects"),
    "severity_kappa.kappa": Figure(
        "Severity kappa", "How well it judges the severity of its hits", decimal, "comments", {"rated": True}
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
    return f"{100 * difference:+.0f} pt"


def value_at(run: Row, path: str) -> Any:
    return reduce(getitem, path.split("."), run)
