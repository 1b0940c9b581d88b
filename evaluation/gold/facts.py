"""Settings and the facts of a comparison, which are stored as data, in the reader's words."""

from collections.abc import Mapping
from typing import Any

from annotation.language import mark, tr, trc
from annotation.vocabulary import term
from evaluation.scoring.phrases import commas, headed, semicolons

Facts = Mapping[str, Any]

SETTINGS = {
    "min_severity": mark("Min severity"),
    "risk_tolerance": mark("Risk tolerance"),
    "high_risk_weight": mark("High risk weight"),
    "minutes_gained": mark("Minutes gained"),
    "minutes_gained_by_size": mark("Minutes gained by size"),
    "minutes_read": mark("Minutes read"),
    "require_verification": mark("Require verification"),
    "flood_threshold": mark("Flood threshold"),
    "line_tolerance": mark("Line tolerance"),
    "resamples": mark("Resamples"),
    "seed": mark("Seed"),
    "high_risk": mark("High risk"),
}
# In the order in which they are told, which PostgreSQL's JSON does not keep.
_NAMES = (
    *(mark("kind"), mark("PRs"), mark("commits"), mark("repository"), mark("outcome")),
    *(mark("risk tolerance"), mark("files"), mark("retired"), mark("state"), mark("severity")),
    *(mark("fix size"), mark("category"), mark("source"), mark("place")),
)
# The values of a defect's state and source.
_WORDS = (
    mark("unverified"),
    mark("verified"),
    mark("withdrawn"),
    mark("human_review"),
    mark("bug_fix"),
    mark("ai_review"),
)


def setting_name(name: str) -> str:
    return tr(SETTINGS[name]) if name in SETTINGS else tr("Guideline")


def told(kind: str, facts: Facts | None) -> str:
    """One side of a change."""
    if facts is None:
        return tr("absent")
    if kind == "settings":
        return commas(in_words(name, value) for name, value in facts.items())
    if kind == "labels":
        return _label(facts)
    if kind == "links":
        return _link(facts)
    return semicolons(headed(tr(name), in_words(name, facts[name])) for name in _NAMES if name in facts)


def in_words(name: str, value: Any) -> str:
    """The value of a setting or a fact."""
    if value is None:
        return trc("value", "none")
    if isinstance(value, bool):
        return trc("value", "true") if value else trc("value", "false")
    if name in ("kind", "outcome", "severity", "min_severity", "category"):
        return term(value)
    if name in ("state", "source") and value in _WORDS:
        return tr(value)
    if name == "guideline":
        return str(value) or tr("the starting guideline")
    if name == "files":
        return str(value or tr("no diff"))
    if name == "place":
        place, side = value
        return tr("{place} (old side)", place=place) if side == "old" else str(place)
    if isinstance(value, dict):
        value = [f"{key} {each}" for key, each in sorted(value.items())]
    return (", ".join(value) if isinstance(value, list | tuple) else str(value)) or trc("value", "none")


def _label(facts: Facts) -> str:
    if facts.get("excluded"):
        return tr("excluded")
    grades = term(facts["severity"] or ""), facts["fix size"], term(facts["category"] or "")
    return " ".join(filter(None, (facts["label"], *grades, facts["vague"] and tr("vague"))))


def _link(facts: Facts) -> str:
    if not facts:
        return tr("no defect")
    if facts["proposed"]:
        return tr("{defect} (proposed)", defect=facts["defect"])
    return tr("{defect} (confirmed)", defect=facts["defect"])
