"""What a comment says, as a set of terms. It uses no corpus statistics: two texts alone decide."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import fsum, sqrt

from annotation.corpus.display.bot_marks import without_bot_marks

MAX_CHARACTERS = 2000  # a finding is stated first; what follows is advice and boilerplate
FEW_TERMS = 3
SHORT_WORDS = 10

# Suggested code, folded sections, tags and addresses: bots repeat these under every finding.
_MARKUP = re.compile(
    r"```.*?(?:```|\Z)|<!--.*?(?:-->|\Z)|<details.*?(?:</details>|\Z)|</?[a-z][^<>]*>|://[^\s)]+|&nbsp;",
    re.DOTALL,
)
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # kana and Chinese characters
_WORD = re.compile(rf"[{_UNSPACED}]+|[A-Z]+(?![a-z])|[^\W\d_{_UNSPACED}][^\W\d_A-Z{_UNSPACED}]*|\d+")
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


@lru_cache(maxsize=1024)  # each run on a PR is compared with the same labelled comments
def terms(text: str) -> frozenset[str]:
    """Word stems, with identifiers taken apart; characters and their pairs for Chinese."""
    prose = _MARKUP.sub(" ", text) if "<" in text or "```" in text or "://" in text else text
    if "\n" in prose:
        prose = without_bot_marks(prose[:MAX_CHARACTERS])
    found = _terms(prose)
    return found if len(found) >= FEW_TERMS or prose == text else _terms(text)


def similarity(a: frozenset[str], b: frozenset[str]) -> float:
    """The cosine of two sets, from 0 to 1."""
    return len(a & b) / sqrt(len(a) * len(b)) if a and b else 0.0


def sum_length(texts: Sequence[frozenset[str]]) -> float:
    """The length of the sum of their unit vectors. A text's similarities to them, summed and divided
    by this, are its cosine to their centre."""
    total: defaultdict[str, float] = defaultdict(float)
    for found in filter(None, texts):
        weight = 1 / sqrt(len(found))
        for term in found:
            total[term] += weight
    return sqrt(fsum(value * value for value in total.values()))


def comparable(a: frozenset[str], b: frozenset[str]) -> bool:
    """Whether a lack of shared terms means anything: not for a word or two, nor across scripts."""
    return min(len(a), len(b)) >= FEW_TERMS and _is_latin(a) == _is_latin(b)


def is_short(found: frozenset[str]) -> bool:
    """A Chinese word gives about three terms."""
    return len(found) <= SHORT_WORDS or (len(found) <= 3 * SHORT_WORDS and not _is_latin(found))


def _is_latin(found: frozenset[str]) -> bool:
    return "".join(found).isascii() or sum(map(str.isascii, found)) * 3 > len(found) * 2


def _terms(text: str) -> frozenset[str]:
    return frozenset().union(*map(_chunk_terms, text[:MAX_CHARACTERS].split()))


@lru_cache(maxsize=1 << 16)
def _chunk_terms(chunk: str) -> tuple[str, ...]:
    found: list[str] = []
    for word in map(str.lower, _WORD.findall(_FILLER_CHINESE.sub(" ", chunk))):
        if "\u3040" <= word[0] <= "\u9fff":
            found += [*word, *map(str.__add__, word, word[1:])]
        elif len(word) > 1 and word not in _FILLER:
            found.append(_ENDING.sub("", word)[:6])
    return tuple(found)
