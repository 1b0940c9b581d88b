"""The location matcher: a classify step that does not read the comments."""

from annotation.corpus.records import Comment, Defect
from evaluation.scoring.assignment import assign
from evaluation.scoring.places import distance, place_of
from evaluation.scoring.steps import Estimate, Unlabelled


def match_by_location(unlabelled: Unlabelled) -> list[Estimate | None]:
    """P for as many comments as can each have a defect of their own; the others stay unjudged."""
    comments, tolerance, found = unlabelled.comments, unlabelled.settings.line_tolerance, unlabelled.found
    defects = [defect for defect in unlabelled.defects if defect.defect_id not in found]
    sayings = [(place_of(comment), comment.original_comment) for comment in comments]
    first = {saying: index for index, saying in reversed(list(enumerate(sayings)))}
    # One more pair outweighs any gaps, and one more hit any pairs with defects that do not count.
    pair = (tolerance + 2) * (len(defects) + 1)
    weights = []
    for defect in defects:
        worth, row = pair * (len(defects) + 1 if defect.counts else 1), {}
        for index, (comment, saying) in enumerate(zip(comments, sayings, strict=True)):
            if saying == (place_of(defect), defect.description) and _same_category(comment, defect):
                row[index] = worth + 1
            # A repeat takes no second defect: posting everything twice must not pay.
            elif first[saying] == index and (gap := gap_if_near(comment, defect, tolerance)) is not None:
                row[index] = worth - gap
        weights.append(row)

    matched = assign(weights)
    return [
        Estimate("P", defects[matched[index]].defect_id) if index in matched else None
        for index in range(len(comments))
    ]


def gap_if_near(comment: Comment, defect: Defect, tolerance: int) -> int | None:
    """The lines between them, or None unless file, side, lines and category all fit."""
    if not comment.file_path or comment.file_path != defect.file_path:
        return None
    ours, theirs = place_of(comment), place_of(defect)
    gap = 0 if ours == theirs else distance(ours, theirs)
    return gap if gap is not None and gap <= tolerance and _same_category(comment, defect) else None


def _same_category(comment: Comment, defect: Defect) -> bool:
    claimed, actual = comment.reviewer_category, defect.category
    return not claimed or not actual or claimed.casefold() == actual.casefold()
