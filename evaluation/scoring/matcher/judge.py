"""The matcher that follows a chat model's verdicts.

It calls nobody. A first pass collects the questions that have no answer, the caller asks them, and a second
pass uses the answers. So a slow or failing model never holds up a leaderboard.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from annotation.corpus.records import Comment
from evaluation.scoring.detail import CONFIDENT
from evaluation.scoring.matcher.questions import cache_key, question, read_verdict
from evaluation.scoring.matcher.text import match_by_text
from evaluation.scoring.steps import Estimate, Unlabelled

UNJUDGED = Estimate(None, None, 0.0)
# A model's word on how sure it is, which nothing has calibrated. `measure_matcher` shows what it is worth.
CONFIDENCE = {True: 1.0, False: 0.5}


@dataclass
class Judge:
    model: str
    answers: Mapping[str, str]  # the model's own text, by `cache_key`
    only_uncertain: bool = False  # leave to the text matcher what that is sure of
    mask: Callable[[str], str] = str
    unanswered: dict[str, str] = field(default_factory=dict)  # the questions, by `cache_key`

    def __call__(self, case: Unlabelled) -> list[Estimate]:
        by_text = match_by_text(case) if self.only_uncertain else [UNJUDGED] * len(case.comments)
        estimates = [
            first
            if (first.confidence or 0) >= CONFIDENT and not first.maybe_new
            else self._verdict(comment, case)
            for comment, first in zip(case.comments, by_text, strict=True)
        ]
        # A defect is found once. The surest comment keeps it, and the others add nothing.
        found = set(case.found)
        for index in sorted(range(len(estimates)), key=lambda at: -(estimates[at].confidence or 0)):
            label, defect_id, confidence, _ = estimates[index]
            if label == "P" and defect_id:
                if defect_id in found:
                    estimates[index] = Estimate("D", None, confidence)
                found.add(defect_id)
        return estimates

    def _verdict(self, comment: Comment, case: Unlabelled) -> Estimate:
        asked = question(comment, case, self.mask)
        if (key := cache_key(self.model, asked)) not in self.answers:
            self.unanswered[key] = asked
            return UNJUDGED
        if not (verdict := read_verdict(self.answers[key], asked)):
            return UNJUDGED
        confidence = CONFIDENCE[verdict.sure]
        if verdict.label in ("P", "H") and verdict.number:
            return Estimate(verdict.label, case.defects[verdict.number - 1].defect_id, confidence)
        if verdict.label == "P":
            return Estimate(None, None, confidence, maybe_new=True)
        return Estimate(verdict.label, None, confidence)
