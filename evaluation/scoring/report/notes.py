"""What every report says beside its figures, as plain sentences."""

from typing import Any

from annotation.vocabulary import DEFAULT_HIGH_RISK
from evaluation.scoring.pipeline import LEFT_OUT

Row = dict[str, Any]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def run_notes(run: Row, shown: dict[str, str]) -> list[str]:
    """`shown` maps the dotted path of each figure on display to its heading."""
    notes = []
    if run["basis"] == "estimated":
        notes.append(f"Estimated: people have not labelled it all ({run['unjudged']:,} unjudged).")
    if run["partial"]:
        notes.append(f"Not ranked: it reviewed only {counted(run['prs'], 'PR')}.")
    if run["tied_with"]:
        notes.append(f"Tied with {', '.join(run['tied_with'])}.")
    if run["silent_prs"]:
        notes.append(f"Silent on {counted(run['silent_prs'], 'PR')}.")
    if run["flooded_prs"]:
        notes.append(f"Flooded {counted(len(run['flooded_prs']), 'PR')} without a hit.")
    missing: dict[str, list[str]] = {}
    for path, heading in shown.items():
        if path in run["undefined"]:
            missing.setdefault(run["undefined"][path], []).append(heading)
    return notes + [f"n/a for {', '.join(headings)}: {reason}." for reason, headings in missing.items()]


def report_notes(report: Row) -> dict[str, str]:
    left_out = [f"{LEFT_OUT[what]}: {count:,}" for what, count in report["left_out"].items() if count]
    notes = {"Left out": "; ".join(left_out) or "nothing"}
    if report["not_admitted"]:
        notes["In progress"] = ", ".join(report["not_admitted"])
    if report["provisional"]:
        notes["Provisional"] = (
            f"{counted(report['unverified_defects'], 'unverified defect')},"
            f" {counted(report['unconfirmed_links'], 'unconfirmed link')}"
        )
    return notes | {"Settings": _settings(report["settings"]), "Gold set": report["gold_hash"]}


def _settings(settings: Row) -> str:
    patterns = settings["high_risk"]
    shown = settings | {
        "high_risk": "default" if tuple(patterns) == DEFAULT_HIGH_RISK else ",".join(patterns) or "none",
        "minutes_gained_by_size": ",".join(
            f"{s}:{m:g}" for s, m in settings["minutes_gained_by_size"].items()
        ),
    }
    return " ".join(f"{name}={value}" for name, value in shown.items() if value != "")
