from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from annotation.corpus.records import BadInput, Dataset, PullRequest, Run
from evaluation.scoring import Settings, score
from tests.evaluation.scoring.cast import by_name, contest, defect, figures, pick, says, worked_example


def left_out(report):
    return {what: count for what, count in report["left_out"].items() if count}


def test_what_is_left_out_is_counted():
    dataset = Dataset(
        prs=[PullRequest(pr_id="shop/1")],
        defects=[defect("a"), defect("b", severity="info"), defect("c", pr="shop/9")],
        runs=[Run(reviewer="later", admitted=False)],
        comments=[
            says("bot", "P", "a"),
            says("bot", None, excluded="a summary"),
            says("bot", "F", pr="shop/9"),
            says("later", "P", "new"),
        ],
    )
    report = score(dataset).report
    assert [pick(run, "name basis comments f1") for run in report["runs"]] == [("bot", "judged", 1, 1)]
    assert report["not_admitted"] == ["later"]
    assert left_out(report) == {
        "runs_not_admitted": 1,
        "comments_not_admitted": 1,
        "comments_excluded": 1,
        "comments_outside_prs": 1,
        "defects_outside_prs": 1,
        "defects_below_severity": 1,
    }


def test_a_defect_known_from_comments_takes_their_highest_severity_and_smallest_fix():
    comments = [
        says("bot", "P", "x", severity="info", fix_size="S"),
        says("team", "P", "x", severity="high", fix_size="L"),
    ]
    result = score(Dataset(comments=comments, runs=[Run(reviewer="team", kind="human")]))
    (found,) = result.defects
    assert (found.severity, found.fix_size, found.source, found.listed) == (
        "high",
        "S",
        "human_review",
        False,
    )
    assert [pick(run, "hits novel_hits") for run in result.report["runs"]] == [(1, 0), (1, 0)]


def test_hints_that_share_an_unlisted_id_are_a_unit_and_no_defect():
    bot = figures([says("bot", "H", "x"), says("bot", "H", "x")], [defect("d")])["bot"]
    assert pick(bot, "defects units hints") == (1, 1, 1)


def test_a_withdrawn_defect_turns_its_hits_into_hints():
    bot = figures([says("bot", "P", "d")], [defect("d", withdrawn="the test passes")])["bot"]
    assert (*pick(bot, "defects hits hints"), *pick(bot["labels"], "P H")) == (0, 0, 1, 0, 1)


def test_unverified_defects_make_a_report_provisional_unless_they_do_not_count():
    dataset = Dataset(
        comments=[says("bot", "P", "a")], defects=[defect("a"), defect("b", reproduction="run it")]
    )
    keys = "defects unverified_defects provisional"
    assert pick(score(dataset).report, keys) == (2, 1, True)
    assert pick(score(dataset, Settings(require_verification=True)).report, keys) == (1, 0, False)


def test_a_stale_defect_leaves_with_its_comments():
    report = score(worked_example(), stale=[("shop/1", "d2")]).report
    assert (*pick(report, "defects stale_defects"), report["left_out"]["comments_stale"]) == (2, 1, 3)
    assert by_name(report)["terse"]["recall"] == 2 / 2


def test_a_silent_run_scores_zero_and_has_no_precision():
    quiet = figures([], [defect("d")], runs=[Run(reviewer="quiet")])["quiet"]
    assert pick(quiet, "kind silent_prs recall f1 precision cer") == ("replay", 1, 0, 0, None, None)
    assert quiet["undefined"]["precision"] == "no comments"


def test_a_lone_run_is_not_measured_against_itself():
    lone = figures([says("bot", "P"), says("bot", "S", pr="shop/2")])["bot"]
    assert (*pick(lone, "precision recall f1 rank"), lone["intervals"]["f1"]) == (
        1 / 2,
        None,
        None,
        None,
        None,
    )


def test_a_live_run_is_excused_only_from_what_a_human_raised_before_it_spoke():
    def at(hour):
        return {"created_at": datetime(2025, 3, 1, hour, tzinfo=UTC)}

    defects = [defect("early", **at(8)), defect("late", **at(12)), defect("undated"), defect("hit", **at(8))]
    defects.append(defect("unreviewed", pr="shop/2", **at(8)))
    comments = [says(run, "P", "hit", **at(10)) for run in ("live", "replay")]
    comments.append(says("team", "P", "unlisted", **at(9)))
    runs = figures(
        comments, defects, runs=[Run(reviewer="live", kind="live"), Run(reviewer="team", kind="human")]
    )
    assert (runs["replay"]["recall"], runs["live"]["recall"]) == (1 / 6, 1 / 4)  # less `early` and `unlisted`


def test_a_partial_run_is_listed_apart_until_the_common_prs_are_compared():
    dataset = contest({"whole": 2, "part": 3}, prs=4)
    dataset.runs = [Run(reviewer="part", pr_ids=("shop/0", "shop/1", "shop/2"))]
    report = score(dataset).report
    keys = "name rank partial f1"
    assert [pick(run, keys) for run in report["runs"]] == [
        ("whole", 1, False, 4 / 8),
        ("part", None, True, 1),
    ]
    assert (left_out(report), report["comparisons"]) == ({"comments_outside_run": 1}, [])
    common = score(dataset, common_prs=True).report
    assert [pick(run, keys) for run in common["runs"]] == [("part", 1, False, 1), ("whole", 2, False, 4 / 6)]


def test_an_estimated_run_changes_nothing_for_the_others():
    dataset = worked_example()
    before = score(dataset).report
    dataset.comments += [says("new", "P", "own"), says("new", "P", "d4", pr="shop/3", severity="blocker")]
    dataset.comments.append(says("new", None))
    after = score(dataset).report
    assert pick(after, "defects gold_hash") == pick(before, "defects gold_hash")
    assert pick(by_name(after)["terse"], "f1 by_severity") == pick(by_name(before)["terse"], "f1 by_severity")
    assert pick(by_name(after)["new"], "basis hits defects") == ("estimated", 2, 3 + 1)


def test_the_hash_follows_decisions_and_not_text():
    def hashed(**changes):
        first = replace(says("bot", "P", at="a.py:1", text="The token abc123 is logged."), **changes)
        return score(Dataset(comments=[first], defects=[defect("d", at="b.py:1")])).report["gold_hash"]

    assert hashed() == hashed(original_comment="The token [masked] is logged.", key="7", extra={"x": 1})
    changes = [{}, {"label": "H"}, {"line_range": (2, 2)}, {"defect_id": "d"}, {"reviewer": "other"}]
    assert len({hashed(**change) for change in changes}) == len(changes)


def test_two_records_that_disagree_are_refused():
    with pytest.raises(BadInput, match="two different records"):
        score(Dataset(defects=[defect("d", severity="low"), defect("d", severity="high")]))
