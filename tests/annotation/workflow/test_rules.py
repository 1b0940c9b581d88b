import pytest
from scipy import stats

from annotation.workflow.rules import (
    Answer,
    chance_to_pass,
    disputed,
    merged,
    share_of,
    split,
    wilson_interval,
)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (Answer("S"), Answer("H"), True),
        (Answer("S"), Answer("S", vague=True), False),
        (Answer("P", "low", "S"), Answer("H"), True),
        (Answer("P", "low", "S"), Answer("P", "medium", "M"), False),
        (Answer("P", "low", "S"), Answer("P", "high", "S"), True),
        (Answer("P", "low", "S"), Answer("P", "low", "L"), True),
        (Answer("P", "low", "S", "logic"), Answer("P", "low", "S", "security"), False),
    ],
)
def test_a_dispute_is_another_letter_or_two_steps(a, b, expected):
    assert disputed(a, b, steps=2) == disputed(b, a, steps=2) == expected


def test_two_ps_merge_to_the_higher_severity_and_the_smaller_fix():
    a, b = Answer("P", "high", "M", "logic"), Answer("P", "medium", "S", "logic")
    assert merged(a, b) == merged(b, a) == Answer("P", "high", "S", "logic")


@pytest.mark.parametrize(
    ("answers", "result"),
    [
        (["S", "S", "F"], "S"),
        (["S", "H", "F"], None),
        (["P low M", "P medium S", "F"], "P medium S"),
        (["P low S", "P high S", "F"], None),
        (["P low S", "P blocker L", "P medium M"], "P medium M"),
        (["P info S", "P medium S", "P critical S"], None),
        (["P low S logic", "P low S logic", "P low S security"], "P low S logic"),
    ],
)
def test_of_three_answers_two_that_agree_are_a_majority(answers, result):
    given = [Answer(*answer.split()) for answer in answers]
    assert (None if split(given, steps=2) else merged(*given)) == (result and Answer(*result.split()))


def test_a_category_that_differs_is_left_open():
    assert merged(Answer("P", "low", "S", "logic"), Answer("P", "low", "S", "security")).category is None


@pytest.mark.parametrize(
    ("count", "percent", "share"), [(100, 10, 10), (101, 10, 11), (1, 10, 1), (100, 7, 7)]
)
def test_a_sample_is_rounded_up(count, percent, share):
    assert share_of(count, percent) == share


def test_a_batch_that_is_80_percent_right_passes_36_percent_of_the_time():
    chance = chance_to_pass(size=100, accuracy=0.8, sample_percent=10, pass_percent=90)
    assert chance == pytest.approx(stats.hypergeom.sf(8, 100, 80, 10))
    assert round(chance, 2) == 0.36


@pytest.mark.parametrize(("matches", "checked"), [(0, 10), (17, 20), (10, 10)])
def test_the_interval_agrees_with_scipy(matches, checked):
    expected = stats.binomtest(matches, checked).proportion_ci(method="wilson")
    assert wilson_interval(matches, checked) == pytest.approx(tuple(expected), abs=1e-6)
