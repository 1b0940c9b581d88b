import json

import pytest
from msgspec.structs import replace

from annotation.corpus.records import Dataset
from evaluation.scoring import Estimate, measure_matcher
from tests.benchmarks.martian import labelled_martian
from tests.evaluation.scoring.cast import contest, defect, pick, says


def test_the_figures_are_those_of_a_count_by_hand():
    dataset = Dataset(
        defects=[defect("x"), defect("y"), defect("z", pr="shop/2")],
        comments=[
            says("a", "P", "x", text="right"),
            says("a", "F", text="wrong"),
            says("a", "P", "own", text="doubt"),
            says("b", "P", "y", text="missed"),
            says("b", "S", text="style"),
        ],
    )
    answers = {
        "right": Estimate("P", "x", 0.9),
        "wrong": Estimate("P", "y", 0.6),
        "doubt": Estimate(None, None, 0.9, True),
    }

    def classify(asked):
        return [answers.get(c.original_comment, Estimate(None, None, 0.9)) for c in asked.comments]

    measured = measure_matcher(dataset, classify=classify)
    # a on x, y, z; b on x, y, z and a's own find.
    kappa = (5 / 7 - 29 / 49) / (1 - 29 / 49)  # each side says "found" twice, once together
    f1_error = (abs(4 / 6 - 4 / 7) + abs(0 - 2 / 6)) / 2
    assert pick(measured, "n kappa accuracy f1_error") == pytest.approx((7, kappa, 5 / 7, f1_error))
    assert pick(measured, "automatic_share automatic_accuracy") == (3 / 5, 2 / 3)
    assert pick(measured, "lone_finds lone_recall new_finds new_recall") == (2, 1 / 2, 1, 1)
    assert json.loads(json.dumps(measured, allow_nan=False)) == measured


def test_the_matcher_sees_nothing_of_the_hidden_run_or_of_unlabelled_ones():
    dataset = Dataset(comments=[*(says(run, "P", run, severity="high") for run in "ab"), says("c", None)])
    seen = []

    def spy(asked):
        (comment,) = asked.comments
        shown = [c.comment.reviewer for c in asked.labelled], [d.defect_id for d in asked.defects]
        seen.append((comment.reviewer, comment.label, comment.defect_id, comment.severity, *shown))
        return [None]

    measure_matcher(dataset, classify=spy)
    assert seen == [("a", None, None, None, ["b"], ["b"]), ("b", None, None, None, ["a"], ["a"])]


@pytest.mark.parametrize(
    ("dataset", "reason"),
    [
        (Dataset(), "no fully labelled run"),
        (Dataset(comments=[says("a", None)], defects=[defect("d")]), "no fully labelled run"),
        (Dataset(comments=[says("a", "P")]), "no defect is known"),
        (Dataset(comments=[says("a", "S")], defects=[defect("d")]), "all verdicts are the same"),
    ],
)
def test_a_kappa_that_cannot_be_told_is_null_with_the_reason(dataset, reason):
    measured = measure_matcher(dataset)
    assert measured["kappa"] is None
    assert reason in measured["undefined"]["kappa"]


def test_a_large_set_is_sampled_whatever_its_order():
    dataset = contest({"a": 20, "b": 10})
    measured = measure_matcher(dataset, most_comments=20)
    assert pick(measured, "sampled prs comments") == (True, 10, 20)
    assert measure_matcher(replace(dataset, comments=dataset.comments[::-1]), most_comments=20) == measured


def test_real_reviewers_are_scored_much_as_a_judge_scored_them(public_data):
    measured = measure_matcher(labelled_martian(public_data))
    assert measured["kappa"] > 0.88
    assert measured["f1_error"] < 0.025
    assert measured["automatic_share"] > 0.72
    assert measured["automatic_accuracy"] > 0.96
