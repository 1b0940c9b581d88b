import numpy as np
import pytest

from annotation.corpus.records import Dataset
from evaluation.scoring import Estimate, StepError, Undefined, score
from tests.evaluation.scoring.cast import by_name, defect, pick, says, worked_example


def test_a_classifier_labels_only_what_people_have_not_and_adds_no_defect():
    answers = {
        "named": Estimate("P", "a"),
        "The cache key omits the tenant.": "P",
        "novel": "P",
        "wrong": "F",
    }
    dataset = Dataset(
        defects=[defect("a"), defect("b", text="Tenants share one cache key.")],
        comments=[says("bot", "S"), *(says("bot", None, text=text) for text in answers)],
    )
    report = score(
        dataset, classify=lambda asked: [answers[c.original_comment] for c in asked.comments]
    ).report
    assert report["runs"][0]["labels"] == {"P": 2, "H": 0, "S": 1, "D": 0, "F": 1, "unjudged": 1}
    assert (report["defects"], report["runs"][0]["hits"]) == (2, 2)


def test_a_normaliser_decides_only_the_links_that_were_not_given():
    dataset = Dataset(comments=[says("a", "P", "given"), says("b", "P"), says("c", "P")])
    merged = score(dataset, normalise=lambda comments, defects: ["mine"] * len(comments))
    assert [c.defect_id for c in merged.comments] == ["given", "mine", "mine"]
    assert score(dataset, normalise=lambda comments, defects: [None] * len(comments)).report["defects"] == 3


def test_a_measure_adds_and_replaces_figures():
    def measure(run, settings):
        return {"f1": np.float64(len(run.comments) / 10), "cost": Undefined("no invoice")}

    report = score(worked_example(), measure=measure).report
    chatty = by_name(report)["chatty"]
    assert pick(chatty, "rank f1 cost hits") == (1, 1, None, 1)
    assert type(chatty["f1"]) is float
    assert (chatty["undefined"]["cost"], chatty["intervals"]["f1"]) == ("no invoice", None)


@pytest.mark.parametrize(
    "step",
    [
        {"classify": lambda asked: []},
        {"classify": lambda asked: ["great"]},
        {"normalise": lambda comments, defects: [7]},
        {"measure": lambda run, settings: None},
        {"measure": lambda run, settings: {"name": "mine"}},
        {"measure": lambda run, settings: {"labels": {}}},
        {"measure": lambda run, settings: {"f1": "high"}},
        {"measure": lambda run, settings: {"x": object()}},
    ],
)
def test_a_step_that_breaks_its_contract_is_named(step):
    with pytest.raises(StepError, match=next(iter(step))):
        score(Dataset(comments=[says("a", "P"), says("b", None)]), **step)
