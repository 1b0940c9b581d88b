"""The words in which `areas/` states who may use a URL."""

from dataclasses import dataclass, field

ANYONE = frozenset({"stranger", "outsider", "lead", "first", "second", "arbitrator", "viewer"})
SIGNED_IN = ANYONE - {"stranger"}
MEMBERS = SIGNED_IN - {"outsider"}
LEAD = frozenset({"lead"})
READERS = LEAD | {"viewer"}
ANNOTATORS = frozenset({"first", "second"})
WORKERS = MEMBERS - {"viewer"}


@dataclass
class Call:
    allowed: frozenset
    body: dict = field(default_factory=dict)
    status: int | None = None  # for the allowed, where it is no plain success


@dataclass
class Url:
    calls: dict
    pk: str | None = None  # which of the world's ids fills the URL's `pk`
    judging: bool = False  # people use it while they judge, so it names no reviewer even to a lead


def url(pk=None, judging=False, **calls):
    return Url(
        {method: call if isinstance(call, Call) else Call(call) for method, call in calls.items()},
        pk,
        judging,
    )


REASON, TEXT = {"reason": "because"}, {"text": "why?"}
# A body that every edit of a PR accepts, so that a lead gets as far as the check of its version.
_TEXTS = dict.fromkeys(("version", "defect_id", "into", "description", "reproduction", "reason"), "stale")
STALE_EDIT = Call(LEAD, {**_TEXTS, "comment": 1, "comments": [1], "label": "S", "method": "test"}, 409)
