"""What a report says of a run that people have not labelled in full."""

from typing import Any

from evaluation.scoring.report.pen import Pen, percent

Row = dict[str, Any]


def standing(run: Row, pen: Pen) -> str:
    """Completes "It ...", for a run that has a `would_rank`."""
    tied = f", tied with {pen.names(run['tied_with'])}" if run["tied_with"] else ""
    return f"would rank no. {run['would_rank']}{tied}"


def judged(run: Row) -> str:
    return f"people judged {percent(run['judged_share'] or 0)} of its comments"


def accuracy(run: Row, pen: Pen) -> list[str]:
    """The sentence on how far the matcher can be trusted, where that was measured."""
    if not (measured := run.get("matcher")):
        return []
    if measured["accuracy"] is None:
        return [f"The matcher’s accuracy here is n/a: {pen.text(run['undefined']['matcher.accuracy'])}."]
    kappa = "" if measured["kappa"] is None else f" (kappa {measured['kappa']:.2f})"
    who = f"the model {pen.text(measured['model'])}" if measured.get("model") else "the matcher"
    return [
        f"On this project’s judged runs, each left out in turn, {who} agreed with people in"
        f" {percent(measured['accuracy'])} of {measured['n']:,} cases{kappa} and missed their F1 by"
        f" {measured['f1_error']:.2f} on average."
    ]
