"""Two reviewers side by side: who found what, and which of their differences are more than noise."""

from typing import Any

from evaluation.scoring.report.behind import defects_behind, listed
from evaluation.scoring.report.study import EXAMPLES
from evaluation.scoring.report.table import Table

Row = dict[str, Any]

SHARES = {
    "only_a": ("found", "missed"),
    "both": ("found", "found"),
    "only_b": ("missed", "found"),
    "neither": ("missed", "missed"),
}


def differences(report: Row, a: str, b: str) -> dict[str, Row]:
    """For each figure, a's less b's with its paired interval. Empty unless both have an F1 on all PRs."""
    for pair in report["comparisons"]:
        if {pair["a"], pair["b"]} == {a, b}:
            figures = {"f1": {key: pair[key] for key in ("difference", "interval", "tied")}} | pair["figures"]
            if pair["a"] != a:
                figures = {name: _reversed(gap) for name, gap in figures.items()}
            return {name: gap | {"better": _better(name, gap)} for name, gap in figures.items()}
    return {}


def _better(figure: str, gap: Row) -> str | None:
    return None if gap["tied"] else "a" if (gap["interval"][0] > 0) != (figure == "fpir") else "b"


def _reversed(gap: Row) -> Row:
    return gap | {
        "difference": gap["difference"] and -gap["difference"],
        "interval": gap["interval"] and [0 - end for end in reversed(gap["interval"])],
    }


def side_by_side(report: Row, defects: Table, a: str, b: str) -> Row:
    """`overlap` covers the defects that both are charged with. With a run in progress it is empty."""
    both = [run for run in report["runs"] if run["name"] in (a, b)]
    withheld = any(run.get("in_progress") for run in both)
    overlap = {}
    for share, (outcome, other_outcome) in () if withheld else SHARES.items():
        criteria = {"reviewer": a, "outcome": outcome, "other": b, "other_outcome": other_outcome}
        rows = defects_behind(defects, criteria)
        overlap[share] = {
            "count": len(rows),
            "criteria": criteria,
            "severest": listed(defects, rows[:EXAMPLES]),
        }
    estimated = [run["name"] for run in both if run["basis"] == "estimated"]
    return {
        "a": a,
        "b": b,
        "estimated": estimated,
        "differences": differences(report, a, b),
        "overlap": overlap,
    }
