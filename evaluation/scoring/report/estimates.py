"""What a report says of a run that people have not labelled in full."""

from typing import Any

from annotation.language import tr
from evaluation.scoring.phrases import reason
from evaluation.scoring.report.pen import Pen, percent

Row = dict[str, Any]


def standing(run: Row, pen: Pen) -> str:
    """Completes "It ...", for a run that has a `would_rank`."""
    if run["tied_with"]:
        return tr(
            "would rank no. {n}, tied with {names}", n=run["would_rank"], names=pen.names(run["tied_with"])
        )
    return tr("would rank no. {n}", n=run["would_rank"])


def judged(run: Row) -> str:
    return tr("people judged {share} of its comments", share=percent(run["judged_share"] or 0))


def accuracy(run: Row, pen: Pen) -> list[str]:
    """The sentence on how far the matcher can be trusted, where that was measured."""
    if not (measured := run.get("matcher")):
        return []
    if measured["accuracy"] is None:
        why = pen.text(reason(run["undefined"]["matcher.accuracy"]))
        return [tr("The matcher’s accuracy here is n/a: {why}.", why=why)]
    kappa, model = measured["kappa"], measured.get("model")
    cases = tr("{share} of {n:,} cases", share=percent(measured["accuracy"]), n=measured["n"])
    if kappa is not None:
        cases = tr("{cases} (kappa {kappa:.2f})", cases=cases, kappa=kappa)
    who = tr("the model {name}", name=pen.text(model)) if model else tr("the matcher")
    return [
        tr(
            "On this project’s judged runs, each left out in turn, {who} agreed with people in {cases}"
            " and missed their F1 by {error:.2f} on average.",
            who=who,
            cases=cases,
            error=measured["f1_error"],
        )
    ]
