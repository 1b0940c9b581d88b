"""The answer that opens every report: which reviewer, and is it worth it?"""

from operator import itemgetter
from typing import Any, NamedTuple

from evaluation.scoring.report.columns import FIGURES
from evaluation.scoring.report.estimates import accuracy, judged, standing
from evaluation.scoring.report.notes import run_notes
from evaluation.scoring.report.pairs import differences
from evaluation.scoring.report.pen import Pen
from evaluation.scoring.report.worth import assumed

Row = dict[str, Any]

FEW = 30  # PRs or defects
WORTH = {
    "worth": "is worth its reading time",
    "costly": "costs more than it saves",
    "unclear": "may or may not be worth its reading time",
}


class Answer(NamedTuple):
    tone: str  # a verdict's code
    headline: str
    points: list[str]


def tools(report: Row) -> list[Row]:
    return [run for run in report["runs"] if run["rank"] and run["kind"] != "human"]


def baseline(report: Row) -> Row | None:
    return next((run for run in report["runs"] if run["rank"] and run["kind"] == "human"), None)


def answer(report: Row, pen: Pen) -> Answer:
    if not (estimates := [run for run in report["runs"] if "would_rank" in run]):
        return _ranked(report, pen)
    said, best = _ranked(report, pen, named=True), estimates[0]
    points = [
        f"{pen.name(run['name'])} is estimated: {judged(run)}."
        f" It {record(run, pen)}, and {standing(run, pen)}."
        for run in estimates[:3]
    ]
    if rest := [run["name"] for run in estimates[3:]]:
        points.append(f"Also estimated: {pen.names(rest)}.")
    headline = f"{said.headline} By estimate, {pen.name(best['name'])} would rank no. {best['would_rank']}."
    return Answer(said.tone, headline, [*said.points, *points, *accuracy(best, pen)])


def _ranked(report: Row, pen: Pen, named: bool = False) -> Answer:
    """With `named`, the headline will end on another run, which "it" would then seem to mean."""
    if not (ranked := tools(report)):
        return _unranked(report, pen)
    best, *others = ranked
    code = best["verdict"]["code"]
    place = "ranks first among the tools" if others else "is the only tool ranked"
    worth = f"{'and' if code == 'worth' else 'but'} {WORTH[code]}{_for_what(report, pen)}"
    headline = f"{pen.name(best['name'])} {place}, {worth}."
    points = _case_for(report, best, pen, pen.name(best["name"]) if named else "It")
    if tied := [run["name"] for run in others if run["name"] in best["tied_with"]]:
        headline += " Its lead may be noise."
        points.append(f"On these pull requests its F1 cannot be told from that of {pen.names(tied)}.")
    elif others:
        points.append(
            f"Its lead in F1 over the next tool, {pen.name(others[0]['name'])}, is more than noise."
        )
    points += _against_people(report, best, pen)
    if rest := [
        f"{'Also ' + said if verdict == code else said.capitalize()}: {pen.names(names)}."
        for verdict, said in (("worth", "worth the time"), ("costly", "not worth the time"))
        if (names := [run["name"] for run in others if run["verdict"]["code"] == verdict])
    ]:
        points.append(" ".join(rest))
    if (
        report["filter"]["category"]
        and (widest := max(ranked, key=itemgetter("hits")))["hits"] > best["hits"]
    ):
        points.append(
            f"{pen.name(widest['name'])} finds the most in this category: it {record(widest, pen)}."
        )
    if best["basis"] == "estimated":
        points += [f"Its figures are estimated: {judged(best)}.", *accuracy(best, pen)]
    if min(report["prs"], report["defects"]) < FEW:
        defects = pen.counted(report["defects"], "defect", "defects")
        prs = pen.counted(report["prs"], "pull request", "prs")
        points.append(f"This rests on just {defects} in {prs}, so even the intervals may be too narrow.")
    return Answer(code, headline, points)


def reviewer_answer(report: Row, run: Row, pen: Pen) -> Answer:
    code = run["verdict"]["code"]
    points = [*_case_for(report, run, pen), *_against_people(report, run, pen)]
    if notes := run_notes(run, {}, pen):
        points.append(" ".join(notes))
    lead_in = "By estimate, " if run["basis"] == "estimated" else ""
    return Answer(code, f"{lead_in}{pen.name(run['name'])} {WORTH[code]}{_for_what(report, pen)}.", points)


def pair_answer(pair: Row, pen: Pen) -> Answer:
    a, b, gap = pen.name(pair["a"]), pen.name(pair["b"]), pair["differences"].get("f1")
    points = [
        f"The figures of {pen.name(name)} are estimated, and no interval here includes the matcher’s errors."
        for name in pair["estimated"]
    ]
    if pair["overlap"]:
        only_a, both, only_b, neither = (
            pen.count(share["count"], "defects", **share["criteria"]) for share in pair["overlap"].values()
        )
        points.append(
            f"Of the defects, both found {both} and neither {neither}."
            f" Only {a} found {only_a}; only {b} found {only_b}."
        )
    if not gap or not gap["interval"]:
        why = (
            "One pull request is too few"
            if gap
            else "Only runs that are ranked on the same pull requests can be tested"
        )
        return Answer("unclear", f"Whether {a} and {b} really differ cannot be tested.", [f"{why}.", *points])
    # Told from the side of whoever is ahead, as the headline is.
    sign = -1 if gap["difference"] < 0 else 1
    low, high = sorted(0 + sign * end for end in gap["interval"])
    points.insert(
        0,
        f"The difference in F1 is {abs(gap['difference']):.2f}. Its 95% interval, {low:.2f} to"
        f" {high:.2f}, {'includes' if gap['tied'] else 'excludes'} zero.",
    )
    for side, name in ("a", a), ("b", b):
        if won := [FIGURES[key].heading for key, it in pair["differences"].items() if it["better"] == side]:
            points.append(f"{name} is better by more than noise in: {', '.join(won)}.")
    if gap["tied"]:
        return Answer("unclear", f"The overall difference between {a} and {b} may be noise.", points)
    ahead, behind = (a, b)[::sign]
    lead_in = "By estimate, " if pair["estimated"] else ""
    return Answer("worth", f"{lead_in}{ahead} is ahead of {behind} by more than noise.", points)


def record(run: Row, pen: Pen) -> str:
    own = {"reviewer": run["name"]}
    found = pen.count(run["hits"], "defects", outcome="found", **own)
    defects = pen.counted(run["defects"], "defect", "defects", **own)
    return f"found {found} of {defects} in {pen.counted(run['comments'], 'comment', 'comments', **own)}"


def _for_what(report: Row, pen: Pen) -> str:
    category = report["filter"]["category"]
    return f" for {pen.text(category)} defects alone" if category else ""


def _case_for(report: Row, run: Row, pen: Pen, who: str = "It") -> list[str]:
    found = f"{who} {record(run, pen)}."
    if run["hits"] and run["kind"] != "human" and baseline(report):
        novel = pen.count(run["novel_hits"], "defects", reviewer=run["name"], outcome="found", origin="novel")
        found += f" Human review had missed {novel} of these."
    reason = run["verdict"]["reason"]
    if run["cer"] is not None:
        reason = (
            f"If {assumed(report['settings'])}, it returns {run['cer']:.2f} times its cost (CER). {reason}"
        )
    return [found, reason]


def _against_people(report: Row, run: Row, pen: Pen) -> list[str]:
    if not (run.get("would_rank", run["rank"]) and run["kind"] != "human" and (human := baseline(report))):
        return []
    gap = differences(report, run["name"], human["name"])["f1"]
    stands = "cannot be told from" if gap["tied"] else "is above" if gap["difference"] > 0 else "is below"
    return [f"Its F1 {stands} the human baseline, which {record(human, pen)}."]


def _unranked(report: Row, pen: Pen) -> Answer:
    points = []
    for run in [run for run in report["runs"] if "would_rank" not in run][:5]:
        why = (
            "reviewed only some pull requests"
            if run["partial"]
            else f"has no F1: {run['undefined'].get('f1')}"
        )
        note = "is the human baseline" if run["rank"] else pen.text(why)
        points.append(
            f"{pen.name(run['name'])} {record(run, pen)}, and {WORTH[run['verdict']['code']]}. It {note}."
        )
    return Answer("unclear", "No tool can be ranked yet.", points)
