"""The text matcher: from the evidence to a decision on each comment, with its confidence."""

from collections.abc import Sequence
from math import tanh
from typing import NamedTuple

from evaluation.scoring.assignment import assign
from evaluation.scoring.matcher.claims import claims_harm
from evaluation.scoring.matcher.evidence import Evidence, Lead, weigh
from evaluation.scoring.mentions import NEVER
from evaluation.scoring.steps import Estimate, Unlabelled

VERBATIM = 1.0  # a margin beyond any that wording can reach
BY_PLACE = 1e-3  # and one behind nearly all that it does
# Nothing is calibrated for a comment on a defect's lines whose words do not bear the match out.
EVEN = 0.5
FAMILIAR = 0.45  # a comment this like a judged one says nothing new


class Curve(NamedTuple):
    """A logistic curve, from how far a decision is ahead of the next best to how often it is right."""

    intercept: float
    slope: float

    def at(self, distance: float) -> float:
        return (1 + tanh((self.intercept + self.slope * distance) / 2)) / 2


class Parameters(NamedTuple):
    """tests/benchmarks/matcher.py chooses these, and measures them on repositories left out of the choice."""

    threshold: float = 0.28
    rival_weight: float = 0.2  # of the likeness to a dismissed comment or to another defect
    match: Curve = Curve(0.2, 15.1)
    no_match: Curve = Curve(0.9, 20.0)


FITTED = Parameters()


def match_by_text(unlabelled: Unlabelled, parameters: Parameters = FITTED) -> list[Estimate]:
    """P for the comments that each best state a defect of their own; the others stay unjudged."""
    return decide(unlabelled, weigh(unlabelled), parameters)


def decide(unlabelled: Unlabelled, evidence: Sequence[Evidence], parameters: Parameters) -> list[Estimate]:
    defects, found = unlabelled.defects, unlabelled.found
    margins = [_margins(each, parameters) for each in evidence]
    wanted = [d for d, defect in enumerate(defects) if defect.defect_id not in found]
    options: list[dict[int, float]] = [{} for _ in defects]
    for d in wanted:
        # Between equals, the defect that counts.
        options[d] = {c: row[d] + 1e-4 * defects[d].counts for c, row in enumerate(margins) if row[d] > 0}
    matched = assign(options)
    missed = set(wanted) - set(matched.values())

    estimates = []
    for c, (each, row) in enumerate(zip(evidence, margins, strict=True)):
        if c in matched:
            d = matched[c]
            # Next best is no match, another defect for this comment, or a spare comment for this defect.
            spare = (other[d] for k, other in enumerate(margins) if k not in matched)
            next_best = max([0, *row[:d], *row[d + 1 :], *spare])
            estimates.append(Estimate("P", defects[d].defect_id, parameters.match.at(row[d] - next_best)))
        else:
            estimates.append(_no_match(each, row, missed, parameters))
    return estimates


def _no_match(evidence: Evidence, margins: list[float], missed: set[int], parameters: Parameters) -> Estimate:
    """Only the defects that the run has otherwise missed can make this wrong, or one that nobody knows."""
    if evidence.settled or evidence.repeat:
        return Estimate(None, None, parameters.no_match.at(VERBATIM))
    sure = parameters.no_match.at(-max([-parameters.threshold, *(margins[d] for d in missed)]))
    if any(evidence.leads[d].gap is not None for d in missed):
        sure = min(sure, EVEN)
    familiar = max([evidence.dismissed, *(lead.likeness for lead in evidence.leads)]) >= FAMILIAR
    # Reviewers sound more like each other than like a description, so their dismissed comments can
    # outweigh a defect that none of them has found. People see those rather than lose a first find.
    first_find = any(
        evidence.leads[d].lone and evidence.leads[d].likeness > parameters.threshold for d in missed
    )
    return Estimate(None, None, sure, first_find or (not familiar and claims_harm(evidence.comment)))


def _margins(evidence: Evidence, parameters: Parameters) -> list[float]:
    """For each defect, by how much the comment clears the threshold. Above 0 they may be matched."""
    best, second, *_ = sorted([0, 0, *(lead.likeness for lead in evidence.leads)], reverse=True)
    return [
        _margin(evidence, lead, second if lead.likeness == best else best, parameters)
        for lead in evidence.leads
    ]


def _margin(evidence: Evidence, lead: Lead, other_defect: float, parameters: Parameters) -> float:
    if lead.verbatim:
        return VERBATIM
    # A repeat takes no second defect: posting everything twice must not pay.
    if evidence.settled or evidence.repeat:
        return NEVER
    if lead.gap is not None and not lead.readable:
        return BY_PLACE * (1 + lead.likeness + 0.01 / (1 + lead.gap))
    return (
        lead.likeness - parameters.rival_weight * max(evidence.dismissed, other_defect) - parameters.threshold
    )
