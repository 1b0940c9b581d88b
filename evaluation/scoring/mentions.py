"""Whether two mentions of a defect are about the same root cause."""

from msgspec import Struct, field

from evaluation.scoring.places import Place, distance
from evaluation.scoring.wording import comparable, is_short, similarity

# The closer two mentions lie, the less of their wording they need to share.
# tests/benchmarks/linking.py measures what these give.
NEEDED_ON_SAME_LINES = 0.28
NEEDED_NEARBY = 0.30
NEEDED_WITHOUT_PLACE = 0.30
NEEDED_FAR_APART = 0.50
NEARBY_LINES = 5
# Long comments on the same lines share the code's names whatever they say. Short ones do not.
NEEDED_IF_SHORT = 0.20


class Mention(Struct, eq=False, gc=False):
    """One text at one place, however often it was posted: repeating it moves nothing."""

    place: Place
    text: str
    terms: frozenset[str]
    defect_id: str | None = None
    finders: set[str] = field(default_factory=set)  # the runs that earned a P with it


def margin(a: Mention, b: Mention) -> float:
    """By how much the two share more wording than their places call for. From 0 up, they match."""
    if a.place.path != b.place.path and a.place.path and b.place.path:
        return -1.0
    shared, gap = similarity(a.terms, b.terms), distance(a.place, b.place)
    if gap is None:
        return shared - NEEDED_WITHOUT_PLACE
    if gap:
        return shared - (NEEDED_NEARBY if gap <= NEARBY_LINES else NEEDED_FAR_APART)
    if shared >= NEEDED_ON_SAME_LINES:
        return shared - NEEDED_ON_SAME_LINES
    enough_if_short = shared >= NEEDED_IF_SHORT and (is_short(a.terms) or is_short(b.terms))
    if enough_if_short or not comparable(a.terms, b.terms):
        return shared / 100  # a match, behind those that wording alone supports
    return shared - NEEDED_ON_SAME_LINES
