"""Measures of agreement on nominal labels. One that cannot be told is None."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from annotation.vocabulary import LABELS


def kappa(table: Mapping[tuple[str, str], int]) -> float | None:
    """Cohen's kappa, from how often one person gave the first label where the other gave the second."""
    first: Counter[str] = Counter()
    second: Counter[str] = Counter()
    for (a, b), count in table.items():
        first[a] += count
        second[b] += count
    n, chance = first.total(), sum(first[label] * second[label] for label in first)
    return share(matching(table) * n - chance, n * n - chance)


def matching(table: Mapping[tuple[str, str], int]) -> int:
    return sum(count for (a, b), count in table.items() if a == b)


def share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def median(histogram: Mapping[int, int]) -> int | None:
    """The lower of the two middle values, where there are two."""
    left = sum(histogram.values()) / 2
    for value, count in sorted(histogram.items()):
        if (left := left - count) <= 0:
            return value
    return None


class Sums(NamedTuple):
    """All that raw agreement and alpha need. The sums of two sets of comments can be added."""

    comments: int
    pairs: int  # of labels on one comment
    agreed: int  # of those pairs
    coincident: int  # the diagonal of Krippendorff's coincidence matrix
    p: int  # how often each label was given
    h: int
    s: int
    d: int
    f: int

    @classmethod
    def of(cls, comments: Mapping[str, int]) -> Sums:
        """`comments` counts them by their two or three labels, as in {"HS": 4, "SSS": 9}."""
        pairs = agreed = coincident = 0
        for letters, count in comments.items():
            same = [a == b for a, b in combinations(letters, 2)]
            pairs += count * len(same)
            agreed += count * sum(same)
            coincident += count * sum(same) * 2 // (len(letters) - 1)
        given = (sum(n * letters.count(label) for letters, n in comments.items()) for label in LABELS)
        return cls(sum(comments.values()), pairs, agreed, coincident, *given)

    @property
    def raw(self) -> float | None:
        return share(self.agreed, self.pairs)

    @property
    def alpha(self) -> float | None:
        given = self.p, self.h, self.s, self.d, self.f
        n = sum(given)
        expected = n * n - sum(count * count for count in given)
        return share(expected - (n - 1) * (n - self.coincident), expected)
