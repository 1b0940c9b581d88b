"""The answer that opens a comparison: do these two reviewers really differ?"""

from typing import Any

from annotation.language import tr
from evaluation.scoring.phrases import commas
from evaluation.scoring.report.answer import Answer
from evaluation.scoring.report.columns import FIGURES
from evaluation.scoring.report.pen import Pen

Row = dict[str, Any]


def pair_answer(pair: Row, pen: Pen) -> Answer:
    a, b, gap = pen.name(pair["a"]), pen.name(pair["b"]), pair["differences"].get("f1")
    points = [
        tr(
            "The figures of {name} are estimated, and no interval here includes the matcher’s errors.",
            name=pen.name(name),
        )
        for name in pair["estimated"]
    ]
    if shares := {
        share: pen.count(it["count"], "defects", **it["criteria"]) for share, it in pair["overlap"].items()
    }:
        points.append(
            tr(
                "Of the defects, both found {both} and neither {neither}."
                " Only {a} found {only_a}; only {b} found {only_b}.",
                a=a,
                b=b,
                **shares,
            )
        )
    if not gap or not gap["interval"]:
        why = (
            tr("One pull request is too few.")
            if gap
            else tr("Only runs that are ranked on the same pull requests can be tested.")
        )
        headline = tr("Whether {a} and {b} really differ cannot be tested.", a=a, b=b)
        return Answer("unclear", headline, [why, *points])
    # Told from the side of whoever is ahead, as the headline is.
    sign = -1 if gap["difference"] < 0 else 1
    points.insert(0, _gap_in_f1(gap, sign))
    for side, name in ("a", a), ("b", b):
        if won := [FIGURES[key].heading for key, it in pair["differences"].items() if it["better"] == side]:
            points.append(
                tr("{name} is better by more than noise in: {figures}.", name=name, figures=commas(won))
            )
    if gap["tied"]:
        return Answer(
            "unclear", tr("The overall difference between {a} and {b} may be noise.", a=a, b=b), points
        )
    ahead, behind = (a, b)[::sign]
    headline = tr("{ahead} is ahead of {behind} by more than noise.", ahead=ahead, behind=behind)
    if pair["estimated"]:
        headline = tr("By estimate, {sentence}", sentence=headline)
    return Answer("worth", headline, points)


def _gap_in_f1(gap: Row, sign: int) -> str:
    low, high = sorted(0 + sign * end for end in gap["interval"])
    values = {"gap": abs(gap["difference"]), "span": tr("{low:.2f} to {high:.2f}", low=low, high=high)}
    if gap["tied"]:
        return tr("The difference in F1 is {gap:.2f}. Its 95% interval, {span}, includes zero.", **values)
    return tr("The difference in F1 is {gap:.2f}. Its 95% interval, {span}, excludes zero.", **values)
