"""A list's criteria in words, and the counts within it that make up the figures."""

from typing import Any

from annotation.language import mark, tr, trc
from annotation.vocabulary import MEANINGS
from evaluation.reports.listing import Listing
from evaluation.scoring.depth import BANDS, UNPLACED
from evaluation.scoring.phrases import group_name
from evaluation.scoring.report.behind import BEHIND
from evaluation.scoring.report.html import Address

Row = dict[str, Any]

WORDS: dict[str, dict[Any, str]] = {
    "label": {"unjudged": mark("unjudged")},
    "hit": {True: mark("hits"), False: mark("no hits")},
    "hint": {True: mark("hints, one comment for each"), False: mark("no hints")},
    "rated": {
        True: mark("hits with a claimed and a true severity"),
        False: mark("not a hit with both severities"),
    },
    "flooded": {True: mark("on flooded PRs"), False: mark("not on flooded PRs")},
    "link": {
        "proposed": mark("link unconfirmed"),
        "given": mark("link confirmed"),
        "estimated": mark("link estimated"),
    },
    "zone": {"high_risk": mark("in high-risk files"), "ordinary": mark("in ordinary files")},
    "origin": {
        "novel": mark("missed by human review"),
        "independent": mark("from human review or a bug fix"),
    },
    "verified": {True: mark("verified"), False: mark("unverified")},
    "status": {
        "counts": mark("counts"),
        "stale": mark("stale"),
        "withdrawn": mark("withdrawn"),
        "unverified": mark("unverified"),
        "below_severity": mark("below the severity floor"),
        "beyond_tolerance": mark("fix beyond the PR’s risk tolerance"),
    },
    "band": {UNPLACED: mark("no place in the diff")},
}
OUTCOMES = {
    "found": mark("found by {name}"),
    "missed": mark("missed by {name}"),
    "silent": mark("no comment from {name}"),
    "flooded": mark("flooded by {name}"),
}


def described(criteria: Row) -> list[str]:
    rest, words = dict(criteria), []
    for who, how in ("reviewer", "outcome"), ("other", "other_outcome"):
        if name := rest.pop(who, None):
            message = OUTCOMES.get(rest.pop(how, ""), mark("reviewer {name}"))
            words.append(tr(message, name=name))
    return words + [_criterion(name, value) for name, value in rest.items()]


def _criterion(name: str, value: Any) -> str:
    if message := WORDS.get(name, {}).get(value):
        return tr(message)
    if name == "label":
        return tr("labelled {label}: {meaning}", label=value, meaning=MEANINGS[value].name.lower())
    if name == "band":
        first, last = BANDS[value] + 1, (*BANDS, None)[value + 1]
        if last:
            return tr("changed lines {first:,}–{last:,} of the diff", first=first, last=last)
        return tr("changed lines {first:,} on of the diff", first=first)
    return group_name(value) if name == "in_category" else str(value)


def subtotals(listing: Listing, address: Address) -> list[Row]:
    """What a ratio divides: the hits and labels among comments, or the found among defects."""
    parts: dict[str, Row] = {}
    if listing.kind == "comments":
        parts = {tr("Hits"): {"hit": True}} | {label: {"label": label} for label in MEANINGS}
    elif listing.kind == "defects" and "reviewer" in listing.criteria:
        parts = {trc("defect", "Found"): {"outcome": "found"}, trc("defect", "Missed"): {"outcome": "missed"}}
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
