"""The location matcher: the classify step for comments that people have not labelled."""

from collections import deque
from collections.abc import Sequence

from annotation.corpus.records import Comment, Defect
from evaluation.scoring.places import distance, place_of
from evaluation.scoring.steps import Estimate, Unlabelled


def match_by_location(unlabelled: Unlabelled) -> list[Estimate | None]:
    """P for as many comments as can each have a defect of their own; the others stay unjudged."""
    comments, tolerance = unlabelled.comments, unlabelled.settings.line_tolerance
    run = comments[0].reviewer
    found = {c.defect_id for c in unlabelled.labelled if c.label == "P" and c.comment.reviewer == run}
    # A defect that has a comment keeps one, so those that count choose first.
    defects = sorted((d for d in unlabelled.defects if d.defect_id not in found), key=lambda d: not d.counts)

    sayings = [(place_of(comment), comment.original_comment) for comment in comments]
    first = {saying: index for index, saying in reversed(list(enumerate(sayings)))}
    candidates = []
    for defect in defects:
        place, near = place_of(defect), []
        for index, saying in enumerate(sayings):
            gap = 0 if place.path and place == saying[0] else distance(place, saying[0])
            if saying == (place, defect.description):
                near.append((-1, index))
            # A repeat takes no second defect: posting everything twice must not pay.
            elif gap is not None and gap <= tolerance and first[saying] == index:
                near.append((gap, index))
        candidates.append([index for _, index in sorted(near) if _same_category(comments[index], defect)])

    matched = maximum_matching(candidates)
    return [
        Estimate("P", defects[matched[index]].defect_id) if index in matched else None
        for index in range(len(comments))
    ]


def maximum_matching(candidates: Sequence[Sequence[int]]) -> dict[int, int]:
    """Comment to defect, given each defect's possible comments, by augmenting paths.

    SciPy's matching cannot favour the earlier defects, and importing it takes longer than a small run.
    """
    defect_of: dict[int, int] = {}
    comment_of: dict[int, int] = {}
    for start in range(len(candidates)):
        reached_from: dict[int, int] = {}
        queue, free = deque([start]), None
        while queue and free is None:
            defect = queue.popleft()
            for comment in candidates[defect]:
                if comment not in reached_from:
                    reached_from[comment] = defect
                    if comment not in defect_of:
                        free = comment
                        break
                    queue.append(defect_of[comment])
        while free is not None:
            defect = defect_of[free] = reached_from[free]
            comment_of[defect], free = free, comment_of.get(defect)
    return defect_of


def _same_category(comment: Comment, defect: Defect) -> bool:
    claimed, actual = comment.reviewer_category, defect.category
    return not claimed or not actual or claimed.casefold() == actual.casefold()
