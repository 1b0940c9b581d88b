from collections import Counter

import numpy as np
import pytest

from annotation.corpus.records import Dataset, PullRequest
from evaluation.scoring import Settings, score
from tests.evaluation.scoring.cast import by_name, contest, defect, figures, says


def test_95_percent_intervals_cover_the_truth_about_95_times_in_100():
    # A PR has 2 defects, 1 false and 2 style comments on average. The chance of finding a defect
    # varies by PR around 1/2, so hits are correlated within a PR and average 1.
    truth = {"precision": 1 / 4, "recall": 1 / 2, "f1": 2 / (4 + 2), "fpir": 1, "cer": 20 / (4 * 1.5)}
    rng, covered, trials = np.random.default_rng(0), Counter(), 300
    for trial in range(trials):
        dataset = Dataset(prs=[PullRequest(pr_id=f"shop/{n}") for n in range(80)])
        for pr in (pr.pr_id for pr in dataset.prs):
            chance = rng.random()
            for name in map(str, range(rng.poisson(2))):
                dataset.defects.append(defect(name, pr=pr))
                dataset.comments += [says("bot", "P", name, pr=pr)] * int(rng.random() < chance)
            dataset.comments += [says("bot", "F", pr=pr)] * rng.poisson(1)
            dataset.comments += [says("bot", "S", pr=pr)] * rng.poisson(2)
        settings = Settings(resamples=500, seed=trial, high_risk=())
        for name, (low, high) in score(dataset, settings).report["runs"][0]["intervals"].items():
            covered[name] += low <= truth[name] <= high
    assert {name: n / trials for name, n in covered.items()} == pytest.approx(
        dict.fromkeys(truth, 0.95), abs=0.035
    )


def test_runs_tie_unless_the_paired_difference_is_clear():
    report = score(contest({"best": 21, "close": 20, "behind": 14})).report
    runs = by_name(report)
    assert [runs[name]["tied_with"] for name in runs] == [["close"], ["best"], []]
    # Their own intervals overlap: only the pairing tells them apart.
    assert runs["behind"]["intervals"]["f1"][1] > runs["close"]["intervals"]["f1"][0]
    assert report["comparisons"][0]["difference"] == pytest.approx((21 - 20) / 30)


@pytest.mark.parametrize(
    ("labels", "prs", "code", "reason"),
    [
        (["P", "S"], 5, "worth", "more hits than false"),
        (["P", "F"], 5, "unclear", "no more hits than false"),
        (["P", None], 5, "unclear", "unjudged"),
        (["P"] + ["S"] * 19, 5, "costly", "0.67 to 0.67"),
        (["P", "S"], 1, "unclear", "one PR is too few"),
        ([None], 5, "unclear", "no known defect"),
    ],
)
def test_the_verdict_needs_both_the_interval_and_net_precision(labels, prs, code, reason):
    comments = [says("bot", label, pr=f"shop/{n}") for n in range(prs) for label in labels]
    verdict = figures(comments)["bot"]["verdict"]
    assert verdict["code"] == code
    assert reason in verdict["reason"]


def test_the_verdict_is_unclear_while_the_interval_includes_one():
    (run,) = score(contest({"bot": 3})).report["runs"]
    assert (run["cer"], run["verdict"]["code"]) == (3 * 20 / (30 * 1.5), "unclear")
