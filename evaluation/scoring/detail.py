"""The detail behind the figures: what became of each comment and defect."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct, field

from annotation.corpus.records import Comment, Defect, PullRequest
from annotation.vocabulary import Label, RunKind

DefectKey = tuple[str, str]  # (pr_id, defect_id)
Link = Literal["given", "proposed", "estimated"]
WhyNot = Literal["stale", "withdrawn", "below_severity", "beyond_tolerance", "unverified"]

CONFIDENT = 0.8  # below this, an estimate is worth a person's time


class ScoredComment(Struct, gc=False):
    comment: Comment
    label: Label | None  # as it counts: H for a P on a withdrawn defect, None while unjudged
    defect_id: str | None = None  # hints may share an id that names no defect
    link: Link | None = None
    hit: bool = False  # the one comment that earns its unit's hit
    stale: bool = False  # tied to a stale defect, so it counts nowhere
    confidence: float | None = None  # of an estimate: the probability that match or no match is right
    maybe_new: bool = False  # an estimate that may be a find that no labelled run has made

    @property
    def estimated(self) -> bool:
        return self.comment.label is None

    @property
    def uncertain(self) -> bool:
        """An estimate that states no confidence is uncertain too."""
        return self.estimated and (self.confidence or 0) < CONFIDENT

    @property
    def needs_people(self) -> bool:
        return not self.stale and (self.uncertain or self.maybe_new)


class ScoredDefect(Defect, kw_only=True, gc=False):
    """A defect with its effective place, severity, fix size, category and source."""

    listed: bool = True  # False: known only through P comments
    repository: str = ""
    high_risk: bool = False
    why_not: WhyNot | None = None
    # Set where only estimated runs know it. It is then a defect for these and for nobody else.
    only_for: frozenset[str] | None = None
    raised_at: datetime | None = None  # when a human first raised it
    raised_in_review: bool = False  # a human run has a P on it
    raised_untimed: bool = False  # and one of those has no time
    comments: list[ScoredComment] = field(default_factory=list)

    @property
    def key(self) -> DefectKey:
        return self.pr_id, self.defect_id

    @property
    def counts(self) -> bool:
        return self.why_not is None

    @property
    def verified(self) -> bool:
        return bool(self.reproduction)

    def is_for(self, run: str) -> bool:
        return self.only_for is None or run in self.only_for


class Defects(list[ScoredDefect]):
    """Most runs are charged with the same ones, so each count is made once. Do not change the list."""

    def __init__(self, defects: Iterable[ScoredDefect]) -> None:
        super().__init__(defects)
        self._counts: dict[tuple[str, ...], Counter[Any]] = {}

    def by(self, *fields: str) -> Counter[Any]:
        """How many have each value of a field, or each tuple of several."""
        if fields not in self._counts:
            self._counts[fields] = Counter(map(attrgetter(*fields), self))
        return self._counts[fields]


class Unit(Struct, gc=False):
    """One thing that a run had to say, in however many comments."""

    comments: list[ScoredComment]
    defect: ScoredDefect | None
    hit: ScoredComment | None = None
    hint: bool = False
    high_risk: bool = False


class ScoredRun(Struct, kw_only=True):
    name: str
    kind: RunKind
    judged: bool  # people labelled all its comments
    partial: bool
    alone: bool  # no list and no other judged run: its only defects are its own finds
    prs: dict[str, PullRequest]  # those it reviewed
    comments: list[ScoredComment]
    units: list[Unit]
    defects: Defects  # those it is charged with
    hits: list[ScoredDefect]  # those it found
    changed_lines: dict[bool, int]  # in its PRs, by whether the file is high-risk
    other_hits: list[ScoredComment] = field(default_factory=list)  # set aside by a category filter


class Linked(Struct, kw_only=True):
    defects: list[ScoredDefect]
    comments: list[ScoredComment]


class Result(Linked, kw_only=True):
    report: dict[str, Any]
    runs: dict[str, ScoredRun]
