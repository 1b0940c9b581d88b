"""The normalise step: tie one PR's P and H comments to defects by place and wording."""

from collections.abc import Collection, Sequence
from hashlib import sha256
from itertools import combinations, product

from msgspec import Struct, field

from annotation.corpus.records import Comment, Defect
from evaluation.scoring.places import Place, distance, place_of
from evaluation.scoring.wording import comparable, similarity, terms

# The closer two mentions lie, the less of their wording they need to share.
NEEDED_ON_SAME_LINES = 0.15
NEEDED_NEARBY = 0.25
NEEDED_WITHOUT_PLACE = 0.35
NEEDED_FAR_APART = 0.55
NEARBY_LINES = 5

Saying = tuple[Place, str]


class Mention(Struct, eq=False):
    """One text at one place, however often it was posted: repeating it moves nothing."""

    place: Place
    text: str
    terms: frozenset[str]
    defect_id: str | None = None
    finders: set[str] = field(default_factory=set)  # the runs that earned a P with it


def link_by_place_and_wording(comments: Sequence[Comment], defects: Sequence[Defect]) -> list[str | None]:
    """A defect id for each of one PR's P and H comments; None for a hint that fits no defect."""
    known: dict[tuple[Saying, str], Mention] = {}
    own: dict[tuple[str, Saying], str] = {}
    loose: dict[Saying, Mention] = {}
    sayings = [(place_of(comment), comment.original_comment) for comment in comments]
    for defect in defects:
        saying = place_of(defect), defect.description
        known[saying, defect.defect_id] = Mention(*saying, terms(saying[1]), defect.defect_id)
    for comment, saying in zip(comments, sayings, strict=True):
        mention = Mention(*saying, terms(saying[1]), comment.defect_id)
        if comment.defect_id:
            mention = known.setdefault((saying, comment.defect_id), mention)
            own.setdefault((comment.reviewer, saying), comment.defect_id)
        else:
            mention = loose.setdefault(saying, mention)
        if comment.label == "P":
            mention.finders.add(comment.reviewer)

    anchors = [known[key] for key in sorted(known)]
    for anchor in anchors:
        if (twin := loose.get((anchor.place, anchor.text))) and not twin.defect_id:
            twin.defect_id = anchor.defect_id
    undecided = [loose[saying] for saying in sorted(loose) if not loose[saying].defect_id]
    finds = [mention for mention in undecided if mention.finders]
    _group(finds, anchors)
    # Hints come last and join no two groups: one that covers an area would merge its defects.
    for hint in (mention for mention in undecided if not mention.finders):
        best, other = max(
            ((_margin(hint, other), other) for other in anchors + finds),
            key=lambda x: x[0],
            default=(-1, hint),
        )
        hint.defect_id = other.defect_id if best >= 0 else None
    return [
        comment.defect_id or own.get((comment.reviewer, saying)) or loose[saying].defect_id
        for comment, saying in zip(comments, sayings, strict=True)
    ]


def propose_id(saying: Saying, taken: Collection[str | None]) -> str:
    """From place and text, so that it survives changes elsewhere in the PR and names no reviewer."""
    digest = sha256(ascii((*saying[0], saying[1])).encode()).hexdigest()
    while f"d-{digest[:6]}" in taken:
        digest = sha256(digest.encode()).hexdigest()
    return f"d-{digest[:6]}"


def _group(finds: list[Mention], anchors: list[Mention]) -> None:
    """Give each find an id, joining the most alike first and never two defects that people named."""
    groups = {mention: [mention] for mention in anchors + finds}

    def join(a: Mention, b: Mention) -> None:
        if groups[a] is not groups[b] and not (a.defect_id and b.defect_id):
            members, defect_id = groups[a] + groups[b], a.defect_id or b.defect_id
            for member in members:
                groups[member], member.defect_id = members, defect_id

    pairs = [*product(finds, anchors), *combinations(finds, 2)]
    alike = [(margin, a, b) for a, b in pairs if (margin := _margin(a, b)) >= 0]
    for _, a, b in sorted(alike, key=lambda edge: -edge[0]):
        join(a, b)
    # A finding cut into pieces may share no words with itself. So a second find on the very same
    # lines is a defect of its own only when the list or another run has it too.
    for a, b in pairs:
        if a.place == b.place and a.place.lines and (shared := a.finders & b.finders):
            for piece in (a, b):
                if not piece.defect_id and all(member.finders <= shared for member in groups[piece]):
                    join(a, b)

    taken = {anchor.defect_id for anchor in anchors}
    for find in finds:
        if not find.defect_id:
            taken.add(defect_id := propose_id((find.place, find.text), taken))
            for member in groups[find]:
                member.defect_id = defect_id


def _margin(a: Mention, b: Mention) -> float:
    """By how much two mentions share more wording than their places call for."""
    if a.place.path != b.place.path and a.place.path and b.place.path:
        return -1.0
    shared, gap = similarity(a.terms, b.terms), distance(a.place, b.place)
    if gap is None:
        return shared - NEEDED_WITHOUT_PLACE
    if gap:
        return shared - (NEEDED_NEARBY if gap <= NEARBY_LINES else NEEDED_FAR_APART)
    if shared < NEEDED_ON_SAME_LINES and not comparable(a.terms, b.terms):
        return 0.0
    return shared - NEEDED_ON_SAME_LINES
