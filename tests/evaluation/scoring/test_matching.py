from functools import partial

import pytest

from annotation.corpus.records import ChangedFile, PullRequest, Run
from evaluation.scoring import match_by_location
from tests.evaluation.scoring import cast
from tests.evaluation.scoring.cast import defect, pick, says

figures = partial(cast.figures, classify=match_by_location)


@pytest.mark.parametrize(
    ("at", "fields", "hits"),
    [
        ("a.py:12", {}, 1),
        ("a.py:11", {}, 0),
        ("a.py:1-99", {}, 1),
        ("b.py:15", {}, 0),
        ("a.py", {}, 0),
        (None, {}, 0),
        ("a.py:15", {"side": "old"}, 0),
        ("a.py:15", {"reviewer_category": "Logic"}, 1),
        ("a.py:15", {"reviewer_category": "security"}, 0),
    ],
)
def test_a_comment_matches_within_three_lines_on_its_side_and_category(at, fields, hits):
    bot = figures([says("bot", None, at=at, **fields)], [defect("d", at="a.py:15", category="logic")])["bot"]
    assert pick(bot, "basis hits unjudged") == ("estimated", hits, 1 - hits)


def test_an_unmatched_comment_is_unjudged_and_not_false():
    pr = PullRequest(pr_id="shop/1", files=tuple(ChangedFile(f"{n}.py", f"{n}.py", 1, 0) for n in "abcde"))
    comments = [says("bot", None, at="a.py:1"), says("bot", None, at="b.py:1")]
    bot = figures(comments, [defect("x", at="a.py:1"), defect("y", at="c.py:1")], prs=[pr])["bot"]
    assert bot["matching"] == {"tp": 1, "fp": 1, "fn": 1, "tn": 2}  # d.py and e.py are quiet
    assert (*pick(bot, "precision fpir net_precision"), bot["labels"]["F"]) == (1 / 2, None, None, 0)


def test_a_defect_that_counts_is_matched_before_a_nearer_one_that_does_not():
    defects = [defect("a", at="a.py:5", severity="info"), defect("b", at="a.py:8")]
    assert figures([says("bot", None, at="a.py:5")], defects)["bot"]["hits"] == 1


def test_peoples_labels_win_and_keep_their_defect():
    comments = [says("bot", "P", "a"), says("bot", "F", at="a.py:50"), says("bot", None, at="a.py:5")]
    defects = [defect("a", at="a.py:5"), defect("b", at="a.py:8"), defect("c", at="a.py:50")]
    assert [hit["defect_id"] for hit in figures(comments, defects)["bot"]["found"]] == ["a", "b"]


def test_awkward_runs_keep_their_ratios_in_range_and_the_list_itself_is_perfect():
    defects = [defect("a", at="a.py:10"), defect("b", at="a.py:14"), defect("c", text="Nowhere.")]
    comments = [
        says("between", None, at="a.py:12"),
        *(says("thrice", None, at=f"a.py:{line}") for line in (8, 9, 10)),
        *(says("twice", None, at="a.py:12", text="Equal.") for _ in range(2)),
        says("elsewhere", None, pr="shop/2", at="a.py:10"),
        says("list", None, at="a.py:10", text="Listed."),
        says("list", None, at="a.py:14", text="Listed."),
        says("list", None, text="Nowhere."),
    ]
    runs = figures(comments, defects, runs=[Run(reviewer="silent")])
    assert {name: pick(run, "precision recall f1") for name, run in runs.items()} == {
        "list": (1, 1, 1),
        "between": (1, 1 / 3, 2 / 4),
        "twice": (1 / 2, 1 / 3, 2 / 5),
        "thrice": (1 / 3, 1 / 3, 2 / 6),
        "elsewhere": (0, 0, 0),
        "silent": (None, 0, 0),
    }
