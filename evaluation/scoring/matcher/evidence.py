"""What speaks for and against each of a run's comments being each of a PR's defects."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from annotation.corpus.records import Comment, Defect
from evaluation.scoring.detail import ScoredDefect
from evaluation.scoring.linking import Saying
from evaluation.scoring.matching import gap_if_near
from evaluation.scoring.mentions import Mention, likeness
from evaluation.scoring.places import place_of
from evaluation.scoring.steps import Unlabelled
from evaluation.scoring.wording import Terms, centre, comparable, similarity, terms

_BRACKETS = ("```", "details", "<!--", "-->")  # these mark what `terms` leaves out, so their lines stay


class Lead(Struct, gc=False):
    """One comment against one defect."""

    likeness: float
    lone: bool  # the defect has been put into words only once
    gap: int | None  # in lines, where the location matcher would take the pair
    readable: bool  # the words can be compared: there are enough of them, in one script
    verbatim: bool  # the defect's description, or a P on it, has the same place and text


class Evidence(Struct, gc=False):
    """One comment against all that is known on its PR."""

    comment: Comment
    leads: list[Lead]  # one for each defect
    dismissed: float  # its greatest likeness to a comment that people labelled S or F
    settled: bool  # people labelled the same text at the same place
    repeat: bool  # its run has said the same before


class Tellings:
    """The ways in which one defect has been put. The words that several of them use count most."""

    def __init__(self, defect: ScoredDefect, finds: set[Saying]) -> None:
        self.defect, self.sayings = defect, {_saying(defect), *finds}
        self.mentions = [_mention(saying) for saying in sorted(self.sayings)]
        self.centres: dict[tuple[Mention, ...], Terms] = {}

    def likeness(self, mention: Mention, others: list[Mention]) -> float:
        """To the centre of `others`, from whichever of their places is closest."""
        if (key := tuple(others)) not in self.centres:
            self.centres[key] = centre(each.terms for each in others)
        shared = similarity(mention.terms, self.centres[key])
        return max(likeness(mention, each, shared) for each in others)

    def lead(self, comment: Comment, mention: Mention, repeat: bool, tolerance: int) -> Lead:
        # Tellings in another script would only water down those that can be compared.
        readable = [each for each in self.mentions if comparable(mention.terms, each.terms)]
        saying = mention.place, mention.text
        # A list may hold the same words twice, and must be perfect when scored against itself.
        quotes_list = self.defect.listed and saying == _saying(self.defect)
        return Lead(
            likeness=self.likeness(mention, readable or self.mentions),
            lone=len(readable or self.mentions) == 1,
            gap=gap_if_near(comment, self.defect, tolerance),
            readable=bool(readable),
            verbatim=quotes_list or (saying in self.sayings and not repeat),
        )


def weigh(unlabelled: Unlabelled) -> list[Evidence]:
    run, tolerance = unlabelled.comments[0].reviewer, unlabelled.settings.line_tolerance
    finds: defaultdict[str | None, set[Saying]] = defaultdict(set)
    judged, rejected, said = set(), set(), set()
    for scored in unlabelled.labelled:
        saying, label = _saying(scored.comment), scored.comment.label
        if label == "P":
            finds[scored.defect_id].add(saying)
        elif label in ("S", "F"):  # an H or a D may well speak of a real defect
            rejected.add(saying)
        if label != "D":  # which says when a comment came, and not what it is worth
            judged.add(saying)
        if scored.comment.reviewer == run:
            said.add(saying)
    defects = [Tellings(defect, finds[defect.defect_id]) for defect in unlabelled.defects]
    dismissals = [_mention(saying) for saying in rejected]
    stock = _stock_lines(unlabelled.comments)

    evidence = []
    for comment in unlabelled.comments:
        saying = _saying(comment)
        mention = _mention(saying, stock)
        leads = [tellings.lead(comment, mention, saying in said, tolerance) for tellings in defects]
        dismissed = max((likeness(mention, each) for each in dismissals), default=0)
        evidence.append(Evidence(comment, leads, max(dismissed, 0), saying in judged, saying in said))
        said.add(saying)
    return evidence


def _saying(record: Comment | ScoredDefect) -> Saying:
    return place_of(record), record.description if isinstance(record, Defect) else record.original_comment


def _mention(saying: Saying, stock: frozenset[str] = frozenset()) -> Mention:
    mention = Mention(*saying)
    if stock and (own := terms("\n".join(line for line in mention.text.splitlines() if line not in stock))):
        mention.terms = own
    return mention


def _stock_lines(comments: Sequence[Comment]) -> frozenset[str]:
    """The header or footer of a bot that nobody has seen before: the lines in all that it says."""
    texts = {comment.original_comment for comment in comments}
    counts = Counter(line for text in texts for line in set(text.splitlines()))
    stock = (line for line, n in counts.items() if line and n == len(texts) > 1)
    return frozenset(line for line in stock if not any(mark in line for mark in _BRACKETS))
