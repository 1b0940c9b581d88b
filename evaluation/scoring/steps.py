"""What each of the four replaceable steps receives and returns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from annotation.corpus.records import Comment, Defect, PullRequest
from annotation.vocabulary import Label
from evaluation.scoring.detail import Result, ScoredComment, ScoredDefect, ScoredRun
from evaluation.scoring.settings import Settings


class Unlabelled(Struct, frozen=True, kw_only=True):
    """One run's unlabelled comments on one PR, with what people have decided there."""

    pr: PullRequest
    comments: Sequence[Comment]
    defects: Sequence[ScoredDefect]
    labelled: Sequence[ScoredComment]  # of every run
    settings: Settings

    @property
    def found(self) -> set[str | None]:
        """The defects that people have credited this run with, which no further comment can earn."""
        run = self.comments[0].reviewer
        return {c.defect_id for c in self.labelled if c.label == "P" and c.comment.reviewer == run}


class Estimate(NamedTuple):
    label: Label | None  # None: it matches no defect, and stays unjudged
    defect_id: str | None = None  # a P or H without one goes through the normalise step
    confidence: float | None = None  # the probability that this decision, match or no match, is right
    maybe_new: bool = False  # it may be a find that no labelled run has made


class Undefined(NamedTuple):
    """Stands for a figure that has no value. The report shows null, with this reason."""

    reason: str


class StepError(ValueError):
    """A replaced step broke its contract."""


Classify = Callable[[Unlabelled], Iterable[Estimate | Label | None]]
Normalise = Callable[[Sequence[Comment], Sequence[Defect]], Iterable[str | None]]
Measure = Callable[[ScoredRun, Settings], Mapping[str, Any]]
Report = Callable[[Result], str]


def one_each[T](step: str, answers: Iterable[T], comments: Sequence[Comment]) -> list[T]:
    if isinstance(answers, Iterable) and len(listed := list(answers)) == len(comments):
        return listed
    raise StepError(f"the {step} step must return one answer for each comment ({len(comments)} here)")
