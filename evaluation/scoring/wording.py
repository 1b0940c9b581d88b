"""What a comment says, as weighted terms. It uses no corpus statistics: two texts alone decide."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, pairwise
from math import fsum, hypot, sqrt

from annotation.corpus.display.bot_marks import without_bot_marks

MAX_CHARACTERS = 2000  # a finding is stated first; what follows is advice and boilerplate
FEW_TERMS = 3
SHORT_WORDS = 10
CHINESE_TERMS = 3  # about as many as one word gives

# Suggested code, folded sections, tags and addresses: bots repeat these under every finding.
_MARKUP = re.compile(
    r"```.*?(?:```|\Z)|<!--.*?(?:-->|\Z)|<details.*?(?:</details>|\Z)|</?[a-z][^<>]*>|://[^\s)]+|&nbsp;",
    re.DOTALL,
)
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # kana and Chinese characters
_SCRIPTS = re.compile(rf"([{_UNSPACED}]+)|([^ {_UNSPACED}]+)")
_PART = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*|\d+")
_ENDING = re.compile(r"(?<=...)(?:ing|ie[sd]|e[sd]|(?<!s)s|[ey])$")
_FILLER_CHINESE = re.compile(
    "建议|可能|导致|问题|这里|应该|需要|如果|没有|可以|[的了是在会和或也都就被将这此]"
)
_FILLER = frozenset(
    """
    about after all also an and any are as at be because been before being both bug but by can cause causes
    causing code consider could critical currently do does doesn don each either ensure fix for from had has
    have here high however http https if in instead into is isn issue it its just lead leading leads like
    likely line lines low major may means medium might minor more must need needs no not now of on only or
    other please possible potential potentially problem rather recommendation same should since so some still
    such suggestion than that the their them then there these they this those to use used uses using was we
    were what when where whether which while will with without would you your
    """.split()  # noqa: SIM905
)


Terms = dict[str, float]  # a unit vector. Callers share it, so they must not change it


@lru_cache(maxsize=1024)  # each run on a PR is compared with the same labelled comments
def terms(text: str) -> Terms:
    """Word stems, with identifiers taken apart; characters and their pairs for Chinese."""
    prose = _MARKUP.sub(" ", text) if "<" in text or "```" in text or "://" in text else text
    if "\n" in prose:
        prose = without_bot_marks(prose[:MAX_CHARACTERS])
    found = _terms(prose)
    return found if len(found) >= FEW_TERMS or prose == text else _terms(text)


def similarity(a: Terms, b: Terms) -> float:
    """Their cosine, from 0 to 1."""
    return fsum([a[term] * b[term] for term in a.keys() & b.keys()])


def centre(texts: Iterable[Terms]) -> Terms:
    """The terms that several of them use count most."""
    total: defaultdict[str, float] = defaultdict(float)
    for found in texts:
        for term, weight in found.items():
            total[term] += weight
    length = hypot(*total.values())
    return {term: weight / length for term, weight in total.items()}


def comparable(a: Terms, b: Terms) -> bool:
    """Whether a lack of shared terms means anything: not for a word or two, nor across scripts."""
    return min(len(a), len(b)) >= FEW_TERMS and _is_latin(a) == _is_latin(b)


def is_short(found: Terms) -> bool:
    return len(found) <= SHORT_WORDS or (len(found) <= CHINESE_TERMS * SHORT_WORDS and not _is_latin(found))


def _is_latin(found: Terms) -> bool:
    return "".join(found).isascii() or sum(map(str.isascii, found)) * 3 > len(found) * 2


def _terms(text: str) -> Terms:
    """Each weighs the root of its share of the text, so that a repeated word counts more, but not double."""
    shares: dict[str, float] = {}
    for term, share in chain.from_iterable(map(_shares, text[:MAX_CHARACTERS].split())):
        shares[term] = shares.get(term, 0) + share
    words = sum(shares.values())
    return {term: sqrt(share / words) for term, share in shares.items()}


@lru_cache(maxsize=1 << 16)
def _shares(chunk: str) -> tuple[tuple[str, float], ...]:
    """An identifier is one word, which its parts share. Otherwise naming a method would make any two
    comments on it alike, whatever they say of it."""
    found: list[tuple[str, float]] = []
    for chinese, other in _SCRIPTS.findall(_FILLER_CHINESE.sub(" ", chunk)):
        found += ((term, 1 / CHINESE_TERMS) for term in (*chinese, *map("".join, pairwise(chinese))))
        parts = [
            part for part in map(str.lower, _PART.findall(other)) if len(part) > 1 and part not in _FILLER
        ]
        found += ((_ENDING.sub("", part)[:6], 1 / len(parts)) for part in parts)
    return tuple(found)
