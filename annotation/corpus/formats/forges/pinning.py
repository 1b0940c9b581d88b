"""The revision that was first reviewed, and where a remark on another one lies in it."""

from collections.abc import Sequence

from annotation.corpus.drift import Drift, Spot
from annotation.corpus.formats.forges.model import History, Place, Push, Remark, Revision
from annotation.corpus.formats.limits import MAX_LINE_NUMBER


def written_on(remark: Remark, pushes: Sequence[Push]) -> str | None:
    """GitLab moves a note's position along with later pushes, so its time says more than its place."""
    if remark.revision:
        return remark.revision
    heads = [push.head for push in sorted(pushes, key=lambda push: push.at) if push.at <= remark.at]
    if remark.place and (remark.place.head in heads or not heads):
        return remark.place.head
    return heads[-1] if heads else None


def first_reviewed(remarks: Sequence[Remark]) -> str | None:
    """The conversation counts last: a build bot speaks there before anyone has read the code."""
    known = [remark for remark in remarks if remark.revision]
    return min(known, key=lambda r: (r.kind == "conversation", r.at)).revision if known else None


def follow(place: Place, head: str | None, pinned: Revision, history: History) -> Spot | None:
    """None where the lines are not the same at `head`, or where nothing shows that they are."""
    if head is None or place.head == head:
        return Spot(place.path, place.lines)
    if place.side == "new":
        return _moved(place, history.drift(place.path, place.head, head))
    base = place.base or history.merge_base(place.head)
    if not (base and pinned.base and pinned.diff):
        return None
    spot = _moved(place, Drift(()) if base == pinned.base else history.drift(place.path, base, pinned.base))
    # A remark on removed lines is about their removal, so the pinned revision must remove them too.
    return spot if spot and Drift.of(pinned.diff).follow(*spot) is None else None


def _moved(place: Place, drift: Drift | None) -> Spot | None:
    """A remark on a whole file is on all of its lines."""
    spot = drift.follow(place.path, place.lines or (1, MAX_LINE_NUMBER)) if drift else None
    return Spot(spot.path, None) if spot and not place.lines else spot
