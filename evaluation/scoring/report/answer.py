"""The answer that opens every report: which reviewer, and is it worth it?"""

from operator import itemgetter
from typing import Any, NamedTuple

from annotation.language import mark, tr
from evaluation.scoring.phrases import group_name, reason, sentences
from evaluation.scoring.report.estimates import accuracy, judged, standing
from evaluation.scoring.report.notes import run_notes
from evaluation.scoring.report.pairs import differences
from evaluation.scoring.report.pen import Pen
from evaluation.scoring.report.worth import assumed
from evaluation.scoring.verdict import verdict

Row = dict[str, Any]

FEW = 30  # PRs or defects
# By verdict. `_headline` ends these, since a category may qualify them.
ALONE = {
    "worth": mark("{name} is worth its reading time"),
    "costly": mark("{name} costs more than it saves"),
    "unclear": mark("{name} may or may not be worth its reading time"),
}
FIRST = {
    "worth": mark("{name} ranks first among the tools, and is worth its reading time"),
    "costly": mark("{name} ranks first among the tools, but costs more than it saves"),
    "unclear": mark("{name} ranks first among the tools, but may or may not be worth its reading time"),
}
ONLY = {
    "worth": mark("{name} is the only tool ranked, and is worth its reading time"),
    "costly": mark("{name} is the only tool ranked, but costs more than it saves"),
    "unclear": mark("{name} is the only tool ranked, but may or may not be worth its reading time"),
}
UNRANKED = {
    "worth": mark("{name} {record}, and is worth its reading time."),
    "costly": mark("{name} {record}, and costs more than it saves."),
    "unclear": mark("{name} {record}, and may or may not be worth its reading time."),
}
# For the other tools: where the best one has another verdict, and where it has theirs.
OTHERS = {
    "worth": (mark("Worth the time: {names}."), mark("Also worth the time: {names}.")),
    "costly": (mark("Not worth the time: {names}."), mark("Also not worth the time: {names}.")),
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
        tr(
            "{name} is estimated: {judged}. It {record}, and {standing}.",
            name=pen.name(run["name"]),
            judged=judged(run),
            record=_record(run, pen),
            standing=standing(run, pen),
        )
        for run in estimates[:3]
    ]
    if rest := [run["name"] for run in estimates[3:]]:
        points.append(tr("Also estimated: {names}.", names=pen.names(rest)))
    would = tr("By estimate, {name} would rank no. {n}.", name=pen.name(best["name"]), n=best["would_rank"])
    return Answer(said.tone, sentences([said.headline, would]), [*said.points, *points, *accuracy(best, pen)])


def _ranked(report: Row, pen: Pen, named: bool = False) -> Answer:
    """With `named`, the headline will end on another run, which "it" would then seem to mean."""
    if not (ranked := tools(report)):
        return _unranked(report, pen)
    best, *others = ranked
    code = best["verdict"]["code"]
    headline, points = (
        _headline(FIRST if others else ONLY, report, best, pen),
        _case_for(report, best, pen, named),
    )
    if tied := [run["name"] for run in others if run["name"] in best["tied_with"]]:
        headline = sentences([headline, tr("Its lead may be noise.")])
        points.append(
            tr("On these pull requests its F1 cannot be told from that of {names}.", names=pen.names(tied))
        )
    elif others:
        second = pen.name(others[0]["name"])
        points.append(tr("Its lead in F1 over the next tool, {name}, is more than noise.", name=second))
    points += _against_people(report, best, pen)
    if rest := [
        tr(messages[theirs == code], names=pen.names(names))
        for theirs, messages in OTHERS.items()
        if (names := [run["name"] for run in others if run["verdict"]["code"] == theirs])
    ]:
        points.append(sentences(rest))
    if (
        report["filter"]["category"]
        and (widest := max(ranked, key=itemgetter("hits")))["hits"] > best["hits"]
    ):
        name, record = pen.name(widest["name"]), _record(widest, pen)
        points.append(tr("{name} finds the most in this category: it {record}.", name=name, record=record))
    if best["basis"] == "estimated":
        points += [tr("Its figures are estimated: {judged}.", judged=judged(best)), *accuracy(best, pen)]
    if min(report["prs"], report["defects"]) < FEW:
        points.append(
            tr(
                "This rests on just {defects} in {prs}, so even the intervals may be too narrow.",
                defects=pen.counted(report["defects"], "defect", "defects"),
                prs=pen.counted(report["prs"], "pull request", "prs"),
            )
        )
    return Answer(code, headline, points)


def reviewer_answer(report: Row, run: Row, pen: Pen) -> Answer:
    points = [*_case_for(report, run, pen), *_against_people(report, run, pen)]
    if notes := run_notes(run, {}, pen):
        points.append(sentences(notes))
    headline = _headline(ALONE, report, run, pen)
    if run["basis"] == "estimated":
        headline = tr("By estimate, {sentence}", sentence=headline)
    return Answer(run["verdict"]["code"], headline, points)


def _headline(by_verdict: dict[str, str], report: Row, run: Row, pen: Pen) -> str:
    message = by_verdict[run["verdict"]["code"]]
    claim = tr(message, name=pen.name(run["name"]))
    if category := report["filter"]["category"]:
        return tr(
            "{claim} for {category} defects alone.", claim=claim, category=pen.text(group_name(category))
        )
    return tr("{claim}.", claim=claim)


def _record(run: Row, pen: Pen) -> str:
    """Completes "It ..."."""
    own = {"reviewer": run["name"]}
    return tr(
        "found {hits} of {defects} in {comments}",
        hits=pen.count(run["hits"], "defects", outcome="found", **own),
        defects=pen.counted(run["defects"], "defect", "defects", **own),
        comments=pen.counted(run["comments"], "comment", "comments", **own),
    )


def _case_for(report: Row, run: Row, pen: Pen, named: bool = False) -> list[str]:
    message = mark("{name} {record}.") if named else mark("It {record}.")
    found, why = [tr(message, name=pen.name(run["name"]), record=_record(run, pen))], [verdict(run)["reason"]]
    if run["hits"] and run["kind"] != "human" and baseline(report):
        novel = pen.count(run["novel_hits"], "defects", reviewer=run["name"], outcome="found", origin="novel")
        found.append(tr("Human review had missed {count} of these.", count=novel))
    if run["cer"] is not None:
        times, cer = assumed(report["settings"]), run["cer"]
        why.insert(0, tr("If {times}, it returns {cer:.2f} times its cost (CER).", times=times, cer=cer))
    return [sentences(found), sentences(why)]


def _against_people(report: Row, run: Row, pen: Pen) -> list[str]:
    if not (run.get("would_rank", run["rank"]) and run["kind"] != "human" and (human := baseline(report))):
        return []
    gap, record = differences(report, run["name"], human["name"])["f1"], _record(human, pen)
    if gap["tied"]:
        return [tr("Its F1 cannot be told from the human baseline, which {record}.", record=record)]
    if gap["difference"] > 0:
        return [tr("Its F1 is above the human baseline, which {record}.", record=record)]
    return [tr("Its F1 is below the human baseline, which {record}.", record=record)]


def _unranked(report: Row, pen: Pen) -> Answer:
    points = []
    for run in [run for run in report["runs"] if "would_rank" not in run][:5]:
        if run["rank"]:
            why = tr("It is the human baseline.")
        elif run["partial"]:
            why = tr("It reviewed only some pull requests.")
        else:
            why = tr("It has no F1: {why}.", why=pen.text(reason(run["undefined"]["f1"])))
        message = UNRANKED[run["verdict"]["code"]]
        points.append(sentences([tr(message, name=pen.name(run["name"]), record=_record(run, pen)), why]))
    return Answer("unclear", tr("No tool can be ranked yet."), points)
