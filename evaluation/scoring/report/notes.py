"""What every report says beside its figures, as plain sentences."""

from typing import Any

from annotation.language import mark, tr
from annotation.vocabulary import DEFAULT_HIGH_RISK
from evaluation.scoring.phrases import commas, counted, group_name, headed, reason, semicolons
from evaluation.scoring.pipeline import LEFT_OUT
from evaluation.scoring.report.estimates import accuracy, judged, standing
from evaluation.scoring.report.pen import PLAIN, Pen

Row = dict[str, Any]


def run_notes(run: Row, shown: dict[str, str], pen: Pen = PLAIN) -> list[str]:
    """`shown` maps the dotted path of each figure on display to its heading."""
    notes, own = [], {"reviewer": run["name"]}
    if run["basis"] == "estimated":
        unjudged = pen.count(run["unjudged"], "comments", label="unjudged", **own)
        notes += [
            tr(
                "Estimated: {judged}, and the matcher left {count} unjudged.",
                judged=judged(run),
                count=unjudged,
            ),
            *accuracy(run, pen),
        ]
    if run["partial"]:
        notes.append(
            tr("Not ranked: it reviewed only {prs}.", prs=pen.counted(run["prs"], "PR", "prs", **own))
        )
    if "would_rank" in run:
        notes.append(tr("It {standing}.", standing=standing(run, pen)))
    elif run["tied_with"]:
        notes.append(tr("Tied with {names}.", names=pen.names(run["tied_with"], most=6)))
    if run["silent_prs"]:
        silent = pen.counted(run["silent_prs"], "PR", "prs", outcome="silent", **own)
        notes.append(tr("Silent on {prs}.", prs=silent))
    if run["flooded_prs"]:
        flooded = pen.counted(len(run["flooded_prs"]), "PR", "prs", outcome="flooded", **own)
        notes.append(tr("Flooded {prs} without a hit.", prs=flooded))
    missing: dict[str, list[str]] = {}
    for path, heading in shown.items():
        if path in run["undefined"]:
            missing.setdefault(pen.text(reason(run["undefined"][path])), []).append(heading)
    return notes + [
        tr("n/a for {figures}: {why}.", figures=commas(headings), why=why)
        for why, headings in missing.items()
    ]


def scope_notes(report: Row, pen: Pen = PLAIN) -> list[str]:
    """What the filters do to the figures."""
    chosen, notes = report["filter"], []
    if chosen["repository"]:
        notes.append(
            tr("Only the pull requests of {repository} count.", repository=pen.text(chosen["repository"]))
        )
    if chosen["common_prs"]:
        notes.append(tr("Only the pull requests that every run reviewed count."))
    if chosen["category"]:
        notes.append(
            tr(
                "Only {category} defects count. Hits in other categories are set aside, but every other"
                " comment is still charged, since noise has no category. Precision, F1 and CER therefore"
                " judge a reviewer as if you kept it for this category alone; to see who finds the most,"
                " read recall.",
                category=pen.text(group_name(chosen["category"])),
            )
        )
    return notes


def report_notes(report: Row) -> dict[str, str]:
    """Under headings that are translated where they are shown."""
    left_out = [headed(tr(LEFT_OUT[what]), f"{n:,}") for what, n in report["left_out"].items() if n]
    notes = {mark("Left out"): semicolons(left_out) or tr("nothing")}
    if report["not_admitted"]:
        notes[mark("In progress")] = commas(report["not_admitted"])
    if stale := report.get("stale"):
        notes[mark("Stale defects")] = _some([_stale(defect) for defect in stale], "stale")
    if unchecked := report.get("drift_unchecked"):
        runs = [tr("{run} on {pr_id} at {commit:.10}", **each) for each in unchecked]
        notes[mark("Not checked for drift")] = _some(runs, "drift_unchecked")
    if report["provisional"]:
        defects = counted(report["unverified_defects"], "unverified defect")
        notes[mark("Provisional")] = commas(
            [defects, counted(report["unconfirmed_links"], "unconfirmed link")]
        )
    return notes | {mark("Settings"): _settings(report["settings"]), mark("Gold set"): report["gold_hash"]}


def _stale(defect: Row) -> str:
    lines = "-".join(map(str, dict.fromkeys(defect["line_range"] or ())))
    place = ":".join(filter(None, (defect["file_path"], lines)))
    return f"{defect['pr_id']} {defect['defect_id']}" + (f" ({place})" if place else "")


def _some(items: list[str], key: str, most: int = 10) -> str:
    if (more := len(items) - most) > 0:
        items = [*items[:most], tr("and {n:,} more, under `{key}` in the JSON", n=more, key=key)]
    return semicolons(items)


def _settings(settings: Row) -> str:
    patterns = settings["high_risk"]
    shown = settings | {
        "high_risk": "default" if tuple(patterns) == DEFAULT_HIGH_RISK else ",".join(patterns) or "none",
        "minutes_gained_by_size": ",".join(
            f"{s}:{m:g}" for s, m in settings["minutes_gained_by_size"].items()
        ),
    }
    return " ".join(f"{name}={value}" for name, value in shown.items() if value != "")
