"""Running the classify step on one PR, so that no estimate overrides people or makes a defect."""

from itertools import groupby
from numbers import Real

from msgspec.structs import replace

from annotation.corpus.records import PullRequest
from annotation.vocabulary import LABELS
from evaluation.scoring.detail import ScoredComment, ScoredDefect
from evaluation.scoring.resolving import propose
from evaluation.scoring.settings import Settings
from evaluation.scoring.steps import Classify, Estimate, Normalise, StepError, Unlabelled, one_each


def estimate(
    pr: PullRequest,
    comments: list[ScoredComment],
    defects: list[ScoredDefect],
    settings: Settings,
    classify: Classify,
    normalise: Normalise,
) -> None:
    """Fill in the label and link of each unlabelled comment. `comments` is sorted by run."""
    labelled = [c for c in comments if c.comment.label]
    for run, group in groupby([c for c in comments if not c.comment.label], lambda c: c.comment.reviewer):
        pending = list(group)
        records = [c.comment for c in pending]
        known = [defect for defect in defects if defect.is_for(run)]
        question = Unlabelled(pr=pr, comments=records, defects=known, labelled=labelled, settings=settings)
        for scored, answer in zip(pending, one_each("classify", classify(question), records), strict=True):
            given = answer if isinstance(answer, Estimate) else Estimate(answer)
            scored.label, scored.defect_id, scored.confidence, scored.maybe_new = given
            if scored.label not in (*LABELS, None):
                raise StepError(f"the classify step returned {answer!r}, not a label, an Estimate or None")
            if not isinstance(sure := scored.confidence or 0, Real) or not 0 <= float(sure) <= 1:
                raise StepError(f"the classify step returned a confidence of {sure!r}, not one from 0 to 1")

        if loose := [c for c in pending if c.label in ("P", "H") and not c.defect_id]:
            proposals = propose(normalise, [replace(c.comment, label=c.label) for c in loose], known)
            for scored, proposal in zip(loose, proposals, strict=True):
                scored.defect_id = proposal
        ids = {defect.defect_id for defect in known}
        for scored in pending:
            if scored.label in ("P", "H") and scored.defect_id in ids:
                scored.link = "estimated"
            else:
                # Only people can say that a comment names a defect which nobody knew of.
                scored.maybe_new |= scored.label == "P"
                scored.label, scored.defect_id = None if scored.label == "P" else scored.label, None
