import pytest
from msgspec.structs import replace

from annotation.corpus.records import Dataset, Run
from evaluation.scoring import Settings, score
from evaluation.scoring.report.answer import answer
from evaluation.scoring.report.charts import Scale
from evaluation.scoring.report.pair_answer import pair_answer
from evaluation.scoring.report.pairs import side_by_side
from evaluation.scoring.report.pen import PLAIN, percent
from evaluation.scoring.report.study import study
from evaluation.scoring.report.worth import worth
from tests.evaluation.scoring.cast import by_name, contest, says, worked_example


def said(dataset):
    words = answer(score(dataset).report, PLAIN)
    return " ".join([words.headline, *words.points])


def test_the_answer_claims_no_more_than_the_intervals_allow():
    assert "lead may be noise" in said(contest({"a": 20, "b": 19}))
    clear = said(contest({"a": 28, "b": 0}))
    assert clear.startswith("a ranks first among the tools, and is worth its reading time. It found 28 of 30")
    assert "over the next tool, b, is more than noise. Not worth the time: b." in clear
    assert "but costs more than it saves" in said(contest({"a": 0, "b": 0}))


def test_people_are_the_baseline_and_never_the_recommendation():
    dataset = contest({"people": 28, "bot": 10})
    dataset.runs = [Run(reviewer="people", kind="human")]
    assert said(dataset).startswith("bot is the only tool ranked")
    assert "is below the human baseline, which found 28 of 30" in said(dataset)


def test_without_a_rank_the_answer_gives_the_reason():
    assert "measured against itself" in said(Dataset(comments=[says("bot", "P")]))


@pytest.mark.parametrize(
    "times", [{"minutes_gained": 2}, {"minutes_read": 7}, {"minutes_gained": 3, "minutes_read": 0.2}]
)
def test_other_times_give_what_scoring_under_them_would(times):
    dataset = contest({"bot": 12})
    dataset.defects = [replace(d, fix_size="SML"[n % 3]) for n, d in enumerate(dataset.defects)]
    settings = Settings(minutes_gained_by_size={"M": 90})
    report = score(dataset, settings).report
    tried = worth(report["runs"][0], report["settings"], **times)

    by_size = {} if "minutes_gained" in times else {"M": 90}
    [real] = score(dataset, Settings(minutes_gained_by_size=by_size, **times)).report["runs"]
    assert [tried["cer"], *tried["interval"]] == pytest.approx([real["cer"], *real["intervals"]["cer"]])
    assert (tried["verdict"], tried["break_even"]) == (real["verdict"], pytest.approx(real["break_even"]))


def test_side_by_side_is_the_same_from_either_side():
    dataset = contest({"good": 25, "poor": 5})
    dataset.comments += (says("poor", "F", pr=f"shop/{n}") for n in range(20))
    result = score(dataset)
    defects = study(result).tables["defects"]
    one, other = (
        side_by_side(result.report, defects, *names) for names in (("good", "poor"), ("poor", "good"))
    )
    assert [share["count"] for share in one["overlap"].values()] == [20, 5, 0, 5]
    assert [share["count"] for share in other["overlap"].values()] == [0, 5, 20, 5]
    for figure, gap in one["differences"].items():
        mirrored = other["differences"][figure]
        assert (gap["better"], mirrored["better"]) == ("a", "b")
        assert mirrored["interval"] == [-gap["interval"][1], -gap["interval"][0]]
    words = pair_answer(one, PLAIN)
    assert words.headline == "good is ahead of poor by more than noise."
    assert (words.headline, words.points[0]) == (
        pair_answer(other, PLAIN).headline,
        pair_answer(other, PLAIN).points[0],
    )


def test_the_worst_false_comments_claim_the_most():
    dataset = worked_example()
    dataset.comments += [
        says("terse", "F", text="mild", reviewer_severity="low"),
        says("terse", "F", text="**loud**", reviewer_severity="critical"),
        says("terse", "F", text="risky", reviewer_severity="low", at="payments/a.py:1"),
    ]
    result = score(dataset, Settings(flood_threshold=2))
    profiles = study(result).profiles
    assert [item["text"] for item in profiles["terse"]["worst_false"]] == ["loud", "risky", "mild"]
    assert by_name(result.report)["chatty"]["flooded_prs"] == ["shop/2", "shop/3"]
    assert [tuple(f.values()) for f in profiles["chatty"]["worst_floods"]] == [("shop/3", 3), ("shop/2", 2)]


@pytest.mark.parametrize("values", [[], [0, None], [0.73], [13.33, 1], [-0.4, 0.4], [1e-7], [4e11]])
def test_an_axis_holds_its_values_in_a_few_ticks(values):
    ticks = Scale(values).ticks
    assert 2 <= len(ticks) <= 6
    assert all(ticks[0] <= value <= ticks[-1] for value in values if value is not None)


def test_a_few_is_not_none_and_most_is_not_all():
    assert [percent(value) for value in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
