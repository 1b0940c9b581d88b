import json
import random
import subprocess
import sys

import pytest
from sklearn.metrics import cohen_kappa_score

from annotation.corpus.records import ChangedFile, PullRequest
from annotation.vocabulary import SEVERITIES
from evaluation.scoring import Settings, score
from tests.evaluation.scoring.cast import by_name, defect, figures, pick, says, worked_example


def test_the_worked_example_comes_out_exactly():
    report = score(worked_example(), Settings(high_risk=("payments/**",))).report
    terse, chatty = report["runs"]
    assert pick(report, "prs defects stale_defects") == (3, 3, 0)  # d1, d2 and d4; d3's fix is too large
    assert pick(terse, "name rank hits hints units novel_hits") == ("terse", 1, 2, 1, 3, 1)
    assert pick(chatty, "name rank hits hints units novel_hits") == ("chatty", 2, 1, 1, 8, 1)
    assert chatty["labels"] == {"P": 4, "H": 0, "S": 3, "D": 1, "F": 2}
    expected = {
        "precision": (2 / 3, 1 / 10),
        "net_precision": (2 / 3, (1 - 2) / 10),
        "unit_precision": (2 / 3, 1 / 8),
        "recall": (2 / 3, 1 / 3),
        "weighted_recall": ((3 + 1) / 5, 1 / 5),
        "independent_recall": (1 / 2, 1 / 2),
        "f1": (2 * 2 / (3 + 3), 2 * 1 / (10 + 3)),
        "fpir": (0, 2 / 3),
        "cer": (2 * 20 / (3 * 1.5), 20 / (10 * 1.5)),
        "novel_cer": (20 / (3 * 1.5), 20 / (10 * 1.5)),
    }
    assert {name: (terse[name], chatty[name]) for name in expected} == expected
    assert [run["zones"]["high_risk"]["recall"] for run in (terse, chatty)] == [1, 0]
    assert terse["found"] == [{"pr_id": "shop/1", "defect_id": "d1"}, {"pr_id": "shop/3", "defect_id": "d4"}]
    assert json.loads(json.dumps(report, allow_nan=False)) == report


def test_fifty_hits_in_a_thousand_comments_cost_more_than_they_save():
    comments = [says("bot", "P", "d", pr=f"shop/{n}") for n in range(50)]
    comments += [says("bot", "S", pr=f"shop/{n % 100}") for n in range(950)]
    bot = figures(comments)["bot"]
    assert bot["cer"] == 50 * 20 / (1000 * 1.5)
    assert bot["break_even"] == {"minutes_gained": 1500 / 50, "minutes_read": 1000 / 1000}
    assert bot["verdict"]["code"] == "costly"
    assert len(bot["flooded_prs"]) == 0  # the PRs without a hit have 9 comments each


def test_a_pr_is_flooded_from_ten_comments_without_a_hit():
    comments = [says("bot", "S", pr=pr) for pr, n in (("a", 10), ("b", 9), ("c", 10)) for _ in range(n)]
    assert figures([*comments, says("bot", "P", pr="c")])["bot"]["flooded_prs"] == ["a"]


def test_minutes_gained_follow_the_fix_size_where_it_has_its_own():
    defects = [defect("a", fix_size="L"), defect("b", fix_size="S"), defect("c")]
    comments = [says("bot", "P", name) for name in "abc"]
    bot = figures(comments, defects, minutes_gained_by_size={"L": 200})["bot"]
    assert bot["cer"] == (200 + 20 + 20) / (3 * 1.5)


def test_zones_follow_the_defects_file_and_share_out_the_changed_lines():
    files = ChangedFile("config/db.yml", "config/db.yml", 8, 2), ChangedFile("a.py", "a.py", 30, 0)
    comments = [says("bot", "H", "d", at="a.py:1"), says("bot", "H", at="go.mod"), says("bot", "H")]
    bot = figures(comments, [defect("d", at="config/db.yml")], prs=[PullRequest(pr_id="shop/1", files=files)])
    risky, ordinary = pick(bot["bot"]["zones"], "high_risk ordinary")
    assert pick(risky, "defects hints recall changed_lines_share") == (1, 2, 0, 10 / 40)
    assert pick(ordinary, "defects hints recall changed_lines_share") == (0, 1, None, 30 / 40)


def test_a_breakdown_has_precision_only_where_comments_carry_the_field():
    defects = [defect("a", category="security"), defect("b", category="security")]
    comments = [says("plain", "P", "a"), says("plain", "F")]
    comments += [says("tagged", "P", "a", reviewer_category="logic")]
    comments += [says("tagged", "F", reviewer_category="security") for _ in range(2)]
    runs = figures(comments, defects)
    assert runs["plain"]["by_category"] == {"security": {"defects": 2, "hits": 1, "recall": 1 / 2}}
    assert pick(runs["tagged"]["by_category"]["security"], "precision f1") == (1 / 3, 2 / (3 + 2))
    assert runs["plain"]["by_repository"]["shop"]["precision"] == 1 / 2


@pytest.mark.parametrize("seed", range(5))
def test_severity_kappa_agrees_with_scikit_learn(seed):
    rng = random.Random(seed)
    actual = rng.choices(SEVERITIES[1:], k=40)
    claimed = [rng.choice([severity, rng.choice(SEVERITIES)]) for severity in actual]
    bot = figures(
        [says("bot", "P", f"d{n}", reviewer_severity=severity) for n, severity in enumerate(claimed)],
        [defect(f"d{n}", severity=severity) for n, severity in enumerate(actual)],
    )["bot"]
    agreement = sum(map(str.__eq__, claimed, actual, strict=True)) / 40
    expected = {"kappa": cohen_kappa_score(claimed, actual), "agreement": agreement, "n": 40}
    assert bot["severity_kappa"] == pytest.approx(expected)


def test_kappa_is_null_when_both_sides_always_say_the_same():
    bot = figures([says("bot", "P", "d", reviewer_severity="high")], [defect("d", severity="high")])["bot"]
    assert bot["severity_kappa"] == {"kappa": None, "agreement": 1, "n": 1}


def test_scoring_leaves_its_records_as_they_were():
    dataset = worked_example()
    before = repr(dataset)
    assert by_name(score(dataset, stale=[("shop/1", "d2")]).report)["chatty"]["comments"] == 10 - 3
    assert repr(dataset) == before


def test_scoring_loads_neither_django_nor_scipy():
    script = (
        "import sys; from tests.evaluation.scoring.cast import *; score(worked_example());"
        "print(sorted({'django', 'celery', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


@pytest.mark.parametrize(
    "bad",
    [
        {"minutes_read": 0},
        {"minutes_gained": float("nan")},
        {"min_severity": "dire"},
        {"high_risk": "payments/"},
        {"high_risk": ("!",)},
        {"minutes_gained_by_size": {"XL": 1}},
        {"seed": -1},
    ],
)
def test_a_bad_setting_is_refused_by_name(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        Settings(**bad)
