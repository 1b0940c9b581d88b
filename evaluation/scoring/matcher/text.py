"""The text matcher: place, wording, and what people decided about other comments on the PR."""

from math import exp

from annotation.corpus.records import Comment, Defect
from evaluation.scoring.assignment import assign
from evaluation.scoring.mentions import Mention, margin
from evaluation.scoring.places import distance, place_of
from evaluation.scoring.steps import Estimate, Unlabelled
from evaluation.scoring.wording import comparable, terms


def match_by_text(unlabelled: Unlabelled) -> list[Estimate]:
    """P for the comments that each best state a defect of their own; the others stay unjudged."""
    run = unlabelled.comments[0].reviewer
    found = {c.defect_id for c in unlabelled.labelled if c.label == "P" and c.comment.reviewer == run}
    defects = [d for d in unlabelled.defects if d.defect_id not in found]
    mentions = [_mention(c, c.original_comment) for c in unlabelled.comments]
    first = {(m.place, m.text): index for index, m in reversed(list(enumerate(mentions)))}
    fits = []
    for defect in defects:
        known = [_mention(defect, defect.description)] + [
            _mention(c.comment, c.comment.original_comment)
            for c in unlabelled.labelled
            if c.label == "P" and c.defect_id == defect.defect_id
        ]
        row = {index: max(_fit(mentions[index], k, unlabelled) for k in known) for index in first.values()}
        twins = (i for i, m in enumerate(mentions) if (m.place, m.text) == (known[0].place, known[0].text))
        fits.append(row | dict.fromkeys(twins, 2.0))
    matched = assign([{i: fit + 1e-6 for i, fit in row.items() if fit >= 0} for row in fits])
    estimates = []
    for index in range(len(mentions)):
        if index in matched:
            fit = fits[matched[index]][index]
            estimates.append(Estimate("P", defects[matched[index]].defect_id, 1 / (1 + exp(-15 * fit))))
        else:
            fit = min(0, max((row.get(index, -1) for row in fits), default=-1))
            estimates.append(Estimate(None, None, 1 / (1 + exp(15 * fit))))
    return estimates


def _fit(a: Mention, b: Mention, unlabelled: Unlabelled) -> float:
    gap = distance(a.place, b.place)
    near = gap is not None and gap <= unlabelled.settings.line_tolerance
    return max(margin(a, b), 0 if near and not comparable(a.terms, b.terms) else -1)


def _mention(record: Comment | Defect, text: str) -> Mention:
    return Mention(place_of(record), text, terms(text))
