"""What every report says beside its figures, as plain sentences."""

from typing import Any

from annotation.vocabulary import DEFAULT_HIGH_RISK
from evaluation.scoring.pipeline import LEFT_OUT
from evaluation.scoring.report.estimates import accuracy, judged, standing
from evaluation.scoring.report.pen import PLAIN, Pen

Row = dict[str, Any]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def run_notes(run: Row, shown: dict[str, str], pen: Pen = PLAIN) -> list[str]:
    """`shown` maps the dotted path of each figure on display to its heading."""
    notes, own = [], {"reviewer": run["name"]}
    if run["basis"] == "estimated":
        unjudged = pen.count(run["unjudged"], "comments", label="unjudged", **own)
        notes += [f"Estimated: {judged(run)}, and the matcher left {unjudged} unjudged.", *accuracy(run, pen)]
    if run["partial"]:
        notes.append(f"Not ranked: it reviewed only {pen.counted(run['prs'], 'PR', 'prs', **own)}.")
    if "would_rank" in run:
        notes.append(f"It {standing(run, pen)}.")
    elif run["tied_with"]:
        notes.append(f"Tied with {pen.names(run['tied_with'], most=6)}.")
    if run["silent_prs"]:
        notes.append(f"Silent on {pen.counted(run['silent_prs'], 'PR', 'prs', outcome='silent', **own)}.")
    if run["flooded_prs"]:
        flooded = pen.counted(len(run["flooded_prs"]), "PR", "prs", outcome="flooded", **own)
        notes.append(f"Flooded {flooded} without a hit.")
    missing: dict[str, list[str]] = {}
    for path, heading in shown.items():
        if path in run["undefined"]:
            missing.setdefault(pen.text(run["undefined"][path]), []).append(heading)
    return notes + [f"n/a for {', '.join(headings)}: {reason}." for reason, headings in missing.items()]


def scope_notes(report: Row, pen: Pen = PLAIN) -> list[str]:
    """What the filters do to the figures."""
    chosen, notes = report["filter"], []
    if chosen["repository"]:
        notes.append(f"Only the pull requests of {pen.text(chosen['repository'])} count.")
    if chosen["common_prs"]:
        notes.append("Only the pull requests that every run reviewed count.")
    if chosen["category"]:
        notes.append(
            f"Only {pen.text(chosen['category'])} defects count. Hits in other categories are set aside, but"
            " every other comment is still charged, since noise has no category. Precision, F1 and CER"
            " therefore judge a reviewer as if you kept it for this category alone; to see who finds the"
            " most, read recall."
        )
    return notes


def report_notes(report: Row) -> dict[str, str]:
    left_out = [f"{LEFT_OUT[what]}: {count:,}" for what, count in report["left_out"].items() if count]
    notes = {"Left out": "; ".join(left_out) or "nothing"}
    if report["not_admitted"]:
        notes["In progress"] = ", ".join(report["not_admitted"])
    if stale := report.get("stale"):
        notes["Stale defects"] = _some([_stale(defect) for defect in stale], "stale")
    if unchecked := report.get("drift_unchecked"):
        runs = [f"{each['run']} on {each['pr_id']} at {each['commit'][:10]}" for each in unchecked]
        notes["Not checked for drift"] = _some(runs, "drift_unchecked")
    if report["provisional"]:
        notes["Provisional"] = (
            f"{counted(report['unverified_defects'], 'unverified defect')},"
            f" {counted(report['unconfirmed_links'], 'unconfirmed link')}"
        )
    return notes | {"Settings": _settings(report["settings"]), "Gold set": report["gold_hash"]}


def _stale(defect: Row) -> str:
    lines = "-".join(map(str, dict.fromkeys(defect["line_range"] or ())))
    place = ":".join(filter(None, (defect["file_path"], lines)))
    return f"{defect['pr_id']} {defect['defect_id']}" + (f" ({place})" if place else "")


def _some(items: list[str], key: str, most: int = 10) -> str:
    rest = [f"and {len(items) - most:,} more, under `{key}` in the JSON"] if len(items) > most else []
    return "; ".join(items[:most] + rest)


def _settings(settings: Row) -> str:
    patterns = settings["high_risk"]
    shown = settings | {
        "high_risk": "default" if tuple(patterns) == DEFAULT_HIGH_RISK else ",".join(patterns) or "none",
        "minutes_gained_by_size": ",".join(
            f"{s}:{m:g}" for s, m in settings["minutes_gained_by_size"].items()
        ),
    }
    return " ".join(f"{name}={value}" for name, value in shown.items() if value != "")
