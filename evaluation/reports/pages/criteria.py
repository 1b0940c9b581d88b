"""A list's criteria in words, and the counts within it that make up the figures."""

from typing import Any

from annotation.vocabulary import MEANINGS
from evaluation.reports.listing import Listing
from evaluation.scoring.depth import BANDS, UNPLACED
from evaluation.scoring.report.behind import BEHIND
from evaluation.scoring.report.html import Address

Row = dict[str, Any]

WORDS: dict[str, dict[Any, str]] = {
    "label": {label: f"labelled {label}: {meaning.name.lower()}" for label, meaning in MEANINGS.items()},
    "hit": {True: "hits", False: "no hits"},
    "hint": {True: "hints, one comment for each", False: "no hints"},
    "rated": {True: "hits with a claimed and a true severity", False: "not a hit with both severities"},
    "flooded": {True: "on flooded PRs", False: "not on flooded PRs"},
    "link": {"proposed": "link unconfirmed", "given": "link confirmed", "estimated": "link estimated"},
    "zone": {"high_risk": "in high-risk files", "ordinary": "in ordinary files"},
    "origin": {"novel": "missed by human review", "independent": "from human review or a bug fix"},
    "verified": {True: "verified", False: "unverified"},
    "status": {
        "below_severity": "below the severity floor",
        "beyond_tolerance": "fix beyond the PR’s risk tolerance",
    },
    "band": {UNPLACED: "no place in the diff"}
    | {
        band: f"changed lines {start + 1:,}{f'–{end:,}' if end else ' on'} of the diff"
        for band, (start, end) in enumerate(zip(BANDS, (*BANDS[1:], 0), strict=True))
    },
}
OUTCOMES = {"found": "found by", "missed": "missed by", "silent": "no comment from", "flooded": "flooded by"}


def described(criteria: Row) -> list[str]:
    rest, words = dict(criteria), []
    for who, how in ("reviewer", "outcome"), ("other", "other_outcome"):
        if name := rest.pop(who, None):
            words.append(f"{OUTCOMES.get(rest.pop(how, ''), 'reviewer')} {name}")
    return words + [WORDS.get(name, {}).get(value, str(value)) for name, value in rest.items()]


def subtotals(listing: Listing, address: Address) -> list[Row]:
    """What a ratio divides: the hits and labels among comments, or the found among defects."""
    parts: dict[str, Row] = {}
    if listing.kind == "comments":
        parts = {"Hits": {"hit": True}} | {label: {"label": label} for label in MEANINGS}
    elif listing.kind == "defects" and "reviewer" in listing.criteria:
        parts = {outcome.title(): {"outcome": outcome} for outcome in ("found", "missed")}
    return [
        {
            "words": words,
            "label": more.get("label"),
            "count": len(BEHIND[listing.kind](listing.table, listing.criteria | more)),
            "href": address(listing.kind, listing.criteria | more),
        }
        for words, more in parts.items()
        if not more.keys() & listing.criteria.keys()
    ]
