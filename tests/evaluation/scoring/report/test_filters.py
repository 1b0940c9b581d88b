import pytest

from annotation.corpus.records import Dataset
from evaluation.scoring import Settings, score
from tests.evaluation.scoring.cast import by_name, defect, pick, says
from tests.evaluation.scoring.report.field import CATEGORIES, field

FIELD = field(["good", "human", "partial", "noisy"])


def test_a_category_sets_aside_only_the_hits_on_other_categories():
    dataset = Dataset(
        defects=[
            defect("s1", category="security"),
            defect("s2", category="security"),
            defect("l", category="logic"),
        ],
        comments=[
            says("bot", "P", "s1"),
            says("bot", "P", "l"),
            says("bot", "P", "l"),  # a repeat is noise in any category
            says("bot", "F", reviewer_category="logic"),  # and so is this, whatever it claims
            says("bot", "S"),
        ],
    )
    report = score(dataset, category="security").report
    assert pick(report["runs"][0], "comments precision recall f1 cer") == (4, 1 / 4, 1 / 2, 2 / 6, 20 / 6)
    assert pick(report["left_out"], "comments_other_categories defects_other_categories") == (1, 1)
    assert report["defects"] == 2


@pytest.mark.parametrize("category", CATEGORIES)
def test_a_category_never_flatters(category):
    whole = by_name(score(FIELD).report)
    for name, run in by_name(score(FIELD, category=category).report).items():
        for figure in ("precision", "net_precision", "cer"):
            assert run[figure] <= whole[name][figure]
        assert run["recall"] == whole[name]["by_category"].get(category, {}).get("recall")
        assert pick(run, "fpir silent_prs flooded_prs") == pick(whole[name], "fpir silent_prs flooded_prs")


def test_a_hit_in_another_category_is_neither_silence_nor_a_flood():
    dataset = Dataset(
        defects=[defect("l", pr=pr, category="logic") for pr in ("shop/1", "shop/2")],
        comments=[
            says("bot", "P", "l"),
            says("bot", "P", "l", pr="shop/2"),
            says("bot", "S"),
            says("bot", "S"),
        ],
    )
    [run] = score(dataset, Settings(flood_threshold=2), category="security").report["runs"]
    assert pick(run, "silent_prs flooded_prs") == (0, [])


def test_a_repository_gives_the_figures_of_its_prs_alone():
    own = [pr for pr in FIELD.prs if pr.pr_id.startswith("acme/shop/")]
    alone = score(Dataset(prs=own, comments=FIELD.comments, defects=FIELD.defects, runs=FIELD.runs)).report
    filtered = score(FIELD, repository="acme/shop").report
    assert pick(filtered, "prs defects runs comparisons") == pick(alone, "prs defects runs comparisons")
    assert filtered["left_out"]["prs_other_repositories"] == 6
    assert score(FIELD, repository="acme/shop", common_prs=True).report["prs"] == 3
