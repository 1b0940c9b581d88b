"""Whether a reviewer reads to the end of a diff, in words."""

from typing import Any

from annotation.language import tr
from evaluation.scoring.phrases import sentences
from evaluation.scoring.report.pen import percent

Row = dict[str, Any]

ENOUGH_COMMENTS = 10
# It is said to stay near the top when, past some line, its comments are this much rarer than the changes.
SHORTFALL, RATIO = 0.2, 0.5


def totals(depth: Row) -> Row:
    return {what: sum(band[what] for band in depth["bands"]) for what in ("lines", "defects", "comments")}


def reach(depth: Row) -> str:
    bands, total = depth["bands"], totals(depth)
    if not total["lines"]:
        return tr("n/a: no pull request has a diff.")
    if total["comments"] < ENOUGH_COMMENTS:
        return tr("Too few of its comments have a place in the diff to show a habit.")
    if not any(band["lines"] for band in bands[1:]):
        return tr("The diffs are too short to show how far it reads.")

    def past(start: int, what: str) -> float:
        return sum(band[what] for band in bands[start:]) / total[what] if total[what] else 0.0

    def shortfall(start: int) -> float:
        return past(start, "lines") - past(start, "comments")

    starts = range(1, len(bands))
    thin = [
        s for s in starts if shortfall(s) >= SHORTFALL and past(s, "comments") <= RATIO * past(s, "lines")
    ]
    start = max(thin or starts, key=shortfall)
    habit = (
        tr("It stays near the top of a diff.")
        if thin
        else tr("There is no sign that it stays near the top of a diff.")
    )
    values = {"n": bands[start]["first"] - 1} | {what: percent(past(start, what)) for what in total}
    if total["defects"]:
        evidence = tr(
            "Past the first {n:,} changed lines lie {lines} of the changes, {defects} of the defects"
            " and {comments} of its comments.",
            **values,
        )
    else:
        evidence = tr(
            "Past the first {n:,} changed lines lie {lines} of the changes and {comments} of its comments.",
            **values,
        )
    return sentences([habit, evidence])
