"""The normalise step: tie one PR's P and H comments to defects by place and wording."""

from collections.abc import Collection, Iterator, Sequence
from hashlib import sha256
from itertools import product
from operator import itemgetter

from annotation.corpus.records import Comment, Defect
from evaluation.scoring.mentions import ALIKE, Mention, likeness
from evaluation.scoring.places import Place, place_of
from evaluation.scoring.shortlist import Shortlist

Saying = tuple[Place, str]


def link_by_place_and_wording(comments: Sequence[Comment], defects: Sequence[Defect]) -> list[str | None]:
    """A defect id for each of one PR's P and H comments; None for a hint that fits no defect."""
    known: dict[tuple[Saying, str], Mention] = {}
    own: dict[tuple[str, Saying], str] = {}
    loose: dict[Saying, Mention] = {}
    sayings = [(place_of(comment), comment.original_comment) for comment in comments]
    for defect in defects:
        saying = place_of(defect), defect.description
        known[saying, defect.defect_id] = Mention(*saying, defect.defect_id)
    for comment, saying in zip(comments, sayings, strict=True):
        mention = Mention(*saying, comment.defect_id)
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
    others = Shortlist(anchors + finds if undecided else [])
    _group(finds, anchors, others)
    # Hints come last and join no two groups: one that covers an area would merge its defects.
    for hint in (mention for mention in undecided if not mention.finders):
        fits = [(fit, other) for other in others.of(hint) if (fit := likeness(hint, other)) >= ALIKE]
        hint.defect_id = max(fits, key=itemgetter(0))[1].defect_id if fits else None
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


def _group(finds: list[Mention], anchors: list[Mention], others: Shortlist) -> None:
    """Give each find an id, joining the most alike first and never two defects that people named."""
    groups = {mention: [mention] for mention in anchors + finds}
    named = set(anchors)

    def join(a: Mention, b: Mention) -> None:
        if groups[a] is not groups[b] and not (a.defect_id and b.defect_id):
            members, defect_id = groups[a] + groups[b], a.defect_id or b.defect_id
            for member in members:
                groups[member], member.defect_id = members, defect_id

    partners = [(a, others.of(a, stop=len(anchors))) for a in finds]
    partners += [(a, others.of(a, start=later)) for later, a in enumerate(finds, len(anchors) + 1)]

    def pairs() -> Iterator[tuple[Mention, Mention]]:
        return ((a, b) for a, some in partners for b in some)

    alike = [(fit, a, b) for a, b in pairs() if (fit := likeness(a, b)) >= ALIKE]
    refused = set()
    for _, a, b in sorted(alike, key=itemgetter(0), reverse=True):
        ours, theirs = groups[a], groups[b]
        state = ours[0], len(ours), theirs[0], len(theirs)
        if ours is theirs or (a.defect_id and b.defect_id) or state in refused:
            continue
        # Groups must match on average, or one comment on two causes would chain them together.
        if b in named or sum(likeness(*pair) - ALIKE for pair in product(ours, theirs)) >= 0:
            join(a, b)
        else:
            refused.add(state)
    # A finding cut into pieces may share no words with itself. So a second find on the very same
    # lines is a defect of its own only when the list or another run has it too.
    pieces = {m for m in finds if not m.defect_id and len({r for x in groups[m] for r in x.finders}) == 1}
    for a, b in pairs():
        if (a in pieces or b in pieces) and a.place.lines and a.place == b.place and a.finders & b.finders:
            if not (a in pieces and b in pieces):
                pieces.difference_update(groups[a], groups[b])
            join(a, b)

    taken = {anchor.defect_id for anchor in anchors}
    for find in finds:
        if not find.defect_id:
            taken.add(defect_id := propose_id((find.place, find.text), taken))
            for member in groups[find]:
                member.defect_id = defect_id
