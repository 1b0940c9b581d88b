"""How alike two mentions of a defect are. Linking and the text matcher both go by this."""

from dataclasses import dataclass, field
from functools import cached_property

from evaluation.scoring.places import Place, distance
from evaluation.scoring.wording import Terms, comparable, is_short, similarity, terms

# tests/benchmarks/linking.py measures what these give.
ALIKE = 0.33
# The closer two mentions lie, the less of their wording they need to share.
ON_SAME_LINES = 0.02
FAR_APART = -0.20
NEARBY_LINES = 5
# Long comments on the same lines share the code's names whatever they say. Short ones do not.
ENOUGH_IF_SHORT = 0.20
NEVER = -1.0


@dataclass(eq=False)
class Mention:
    """One text at one place, however often it was posted: repeating it moves nothing."""

    place: Place
    text: str
    defect_id: str | None = None
    finders: set[str] = field(default_factory=set)  # the runs that earned a P with it

    @cached_property
    def terms(self) -> Terms:
        """Read only when asked for: many a mention has no other in its file to be compared with."""
        return terms(self.text)


def likeness(a: Mention, b: Mention, shared: float | None = None) -> float:
    """The wording that they share, moved up or down by their places. `shared` replaces their own cosine."""
    if a.place.path != b.place.path and a.place.path and b.place.path:
        return NEVER
    if shared is None:
        shared = similarity(a.terms, b.terms)
    gap = distance(a.place, b.place)
    if gap is None:
        return shared
    if gap:
        return shared if gap <= NEARBY_LINES else shared + FAR_APART
    if shared + ON_SAME_LINES < ALIKE:
        enough_if_short = shared >= ENOUGH_IF_SHORT and (is_short(a.terms) or is_short(b.terms))
        if enough_if_short or not comparable(a.terms, b.terms):
            return ALIKE + shared / 100  # alike, behind those that wording alone supports
    return shared + ON_SAME_LINES
