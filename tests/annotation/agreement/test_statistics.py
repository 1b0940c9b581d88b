import math
import random
import statistics
import warnings
from collections import Counter
from itertools import combinations

import krippendorff
import pytest
from sklearn.metrics import cohen_kappa_score

from annotation.agreement.counts import Counts
from annotation.agreement.mistakes import tellable
from annotation.agreement.statistics import kappa, median
from annotation.vocabulary import LABELS


def labelled(seed):
    """Each comment's labels by person: two or three of a team that is more or less careful."""
    chance = random.Random(seed)
    people, labels = range(chance.randint(3, 5)), chance.sample(LABELS, chance.randint(2, 5))
    care, comments = chance.random(), []
    for index in range(chance.randint(4, 60)):
        truth = chance.choice(labels)
        slots = chance.sample(people, chance.choice([(2,), (3,), (2, 3)][seed % 3]))
        comments.append({user: truth if chance.random() < care else chance.choice(labels) for user in slots})
        if index < 2:  # the libraries refuse a single label
            comments[-1][slots[0]] = labels[index]
    return people, comments


@pytest.mark.parametrize("seed", range(30))
def test_the_measures_agree_with_established_libraries(seed):
    people, comments = labelled(seed)
    counts = Counts()
    for labels in comments:
        one = Counts()
        one.count_comment(labels, "S")
        counts.add(Counts(one.stored()))

    grid = [[LABELS.index(c[user]) if user in c else math.nan for c in comments] for user in people]
    assert counts.sums().alpha == pytest.approx(krippendorff.alpha(grid, level_of_measurement="nominal"))
    same = [a == b for labels in comments for a, b in combinations(labels.values(), 2)]
    assert counts.sums().raw == pytest.approx(statistics.mean(same))
    for a, b in combinations(people, 2):
        shared = [(c[a], c[b]) for c in comments if a in c and b in c]
        assert counts.pairs().get((a, b), Counter()) == Counter(shared)
        if shared:
            with warnings.catch_warnings(action="ignore"):
                expected = cohen_kappa_score(*zip(*shared, strict=True))
            assert kappa(Counter(shared)) == (None if math.isnan(expected) else pytest.approx(expected))


def test_the_median_of_a_histogram():
    for values in ([7], [1, 9], [3, 3, 600], [1, 2, 2, 8, 9, 9]):
        assert median(Counter(values)) == statistics.median_low(values)
    assert median({}) is None


@pytest.mark.parametrize(
    ("labels", "checks", "told"),
    [
        ("S" * 9, ["SH"] * 3 + ["SS"], ["SH"]),
        ("S" * 8, ["SH"] * 3, []),  # too many of the Ss
        ("S" * 8, ["SH", "SH", "SF"], []),  # the kinds of one label count together
        ("S" * 20 + "DDDD", ["DF", "SP"], ["SP"]),  # people remember their few Ds
    ],
)
def test_a_mistake_is_told_only_in_a_crowd(labels, checks, told):
    assert [kind["label"] + kind["lead_label"] for kind in tellable(labels, checks)] == told
