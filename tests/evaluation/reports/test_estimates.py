"""A run in progress on the leaderboard: marked, measured, and without effect on the gold set."""

import pytest

from annotation.corpus.formats import InputFile, read_dataset
from evaluation.gold.export import project_files
from evaluation.gold.freezing import create_release
from evaluation.reports.estimates import making
from evaluation.scoring import check_gates, score
from evaluation.scoring.report.files import FORMATS
from tests.cast import P, jsonl
from tests.evaluation.reports.estimated import (
    LEAK,
    PRS,
    RACE,
    downloaded,
    fetched,
    gold_rows,
    later_rows,
    runs,
    said,
    without_estimates,
)

FILTERS = ("", "?repository=web", "?category=logic", "?common_prs=true")


def test_the_text_matcher_puts_an_unlabelled_run_on_the_leaderboard(team):
    team.load(gold_rows() + later_rows())
    board = team.leaderboard()
    assert [(run["name"], run["rank"]) for run in board["runs"]] == [
        ("sharp", 1),
        ("later", None),
        ("dull", 2),
    ]
    later = runs(board)["later"]
    assert (later["basis"], later["would_rank"], later["judged_share"]) == ("estimated", 2, 0)
    assert (later["hits"], later["comments"], later["defects"], later["fpir"]) == (3, 9, 6, None)
    assert (later["found"], later["flooded_prs"]) == (None, None)
    # Without `sharp` each PR has one known defect, and without `dull` two.
    assert (later["matcher"]["n"], later["matcher"]["accuracy"]) == (9, 1)
    said = team.viewer.ok("get", "leaderboard/overview/")["answer"]
    assert said["headline"].startswith("sharp ranks first")
    assert said["headline"].endswith("By estimate, later would rank no. 2.")
    assert not team.project.comments.filter(run__reviewer="later").exclude(label=None, defect_id=None)


def test_runs_in_progress_change_nothing_of_the_gold_set(founded):
    def gold_set():
        boards = [without_estimates(fetched(founded, f"leaderboard/{query}")) for query in FILTERS]
        export = {name: b"".join(lines) for name, lines in project_files(founded.project, gold=True)}
        paths = ("prs/", "verification/queue/", "leaderboard/defects/", "leaderboard/pull-requests/")
        return boards, export, [founded.viewer.ok("get", path) for path in paths]

    before, release = gold_set(), create_release(project=founded.project, name="before", by=None)
    # A tie with the leader, a run on one PR only, and a label that would merge two defects and add a third.
    twin = [said("twin", pr_id, LEAK, 10) for pr_id in PRS] + [said("twin", PRS[0], RACE, 50, **P)]
    bridge = [said("later", PRS[2], f"{LEAK} {RACE}", 10, **P | {"severity": "blocker"})]
    new = [said("later", PRS[2], "Dates are parsed in the wrong zone.", 400, **P)]
    founded.load(
        [*later_rows(), *twin, *bridge, *new, said("narrow", PRS[0], LEAK, 10)],
        runs=[{"reviewer": "narrow", "pr_ids": [PRS[0]]}],
    )
    assert gold_set() == before
    board = runs(founded.leaderboard())
    assert "sharp" in board["twin"]["tied_with"]
    assert board["narrow"]["partial"]
    assert (board["later"]["defects"], board["twin"]["defects"]) == (7, 6)
    assert create_release(project=founded.project, name="after", by=None).hash == release.hash
    assert runs(fetched(founded, f"leaderboard/?release={release.pk}")).keys() == {"sharp", "dull"}


def test_a_defect_that_is_stale_for_a_run_in_progress_still_counts_for_the_judged(founded):
    pinned, later = "a" * 40, "b" * 40
    drift = {later: {"head": [["cart.py", "cart.py", [[50, 1, 1]]]], "base": [], "own": []}}
    founded.load(prs=[{"pr_id": PRS[0], "head_sha": pinned, "drift": drift}])
    before = founded.leaderboard()
    founded.load(later_rows(), runs=[{"reviewer": "later", "commits": {PRS[0]: later}}])
    board = founded.leaderboard()
    assert without_estimates(board) == before
    assert (runs(board)["later"]["defects"], board["defects"]) == (5, 6)


def test_peoples_labels_win_and_a_filter_never_makes_a_run_look_judged(founded):
    founded.load([row | {"label": "F"} if row["pr_id"] == "web/1" else row for row in later_rows()])
    later = runs(founded.leaderboard())["later"]
    assert (later["hits"], later["labels"]["F"], later["judged_share"]) == (2, 3, 1 / 3)
    later = runs(fetched(founded, "leaderboard/?repository=web"))["later"]
    assert (later["basis"], later["rank"], later["comments"], later["hits"]) == ("estimated", None, 3, 0)


def test_the_matcher_is_measured_once_a_revision_and_only_for_a_run_in_progress(founded, monkeypatch):
    calls, measure = [], making.measure_matcher
    monkeypatch.setattr(
        making, "measure_matcher", lambda *args, **options: calls.append(1) or measure(*args, **options)
    )
    founded.leaderboard()
    assert calls == []
    founded.load(later_rows())
    whole = runs(founded.leaderboard())["later"]["matcher"]
    assert runs(fetched(founded, "leaderboard/?repository=web"))["later"]["matcher"] == whole
    assert calls == [1]


def test_accuracy_that_cannot_be_told_is_not_available_with_its_reason(team):
    team.load([row for row in gold_rows() if row["reviewer"] == "sharp"] + later_rows())
    later = runs(team.leaderboard())["later"]
    assert later["matcher"]["accuracy"] is None
    for page in ("", "estimates/"):
        text = team.viewer.browser().get(f"/p/shop/leaderboard/{page}").text
        assert f"n/a: {later['undefined']['matcher.accuracy']}" in text


def test_a_matcher_that_fails_leaves_the_judged_runs_on_the_leaderboard(founded, monkeypatch):
    monkeypatch.setattr(making, "matcher_for", lambda project, job: lambda unlabelled: [])
    founded.load(later_rows())
    assert runs(founded.leaderboard()).keys() == {"sharp", "dull"}
    assert "The matcher failed" in founded.lead.browser().get("/p/shop/leaderboard/estimates/").text


def test_pages_and_files_mark_the_estimate_and_quote_none_of_its_comments(founded):
    founded.load([*later_rows(), said("later", PRS[0], "Unseen: dates are in the wrong zone.", 400, **P)])
    founded.leaderboard()
    browser = founded.viewer.browser()
    paths = ("", "estimates/", "reviewer/?reviewer=later", "compare/?a=later", "compare/?b=later")
    texts = {path: browser.get(f"/p/shop/leaderboard/{path}").text for path in paths}
    texts |= {f"api {path}": founded.viewer.call("get", f"leaderboard/{path}").text for path in paths[2:]}
    texts |= {format: downloaded(founded, format) for format in FORMATS}
    assert [where for where, text in texts.items() if "Unseen" in text] == []
    assert "later" not in texts.pop("comments_csv")
    for where, text in texts.items():
        assert "later" in text, where
        assert "estimated" in text, where
        assert "matcher" in text, where
        assert "comments/?reviewer=later" not in text, where


@pytest.mark.parametrize(
    "path", ["comments/?reviewer=", "defects/?reviewer=", "defects/?other=", "pull-requests/?reviewer="]
)
def test_a_run_in_progress_has_no_lists(founded, path):
    founded.load(later_rows())
    founded.leaderboard()
    assert founded.lead.call("get", f"leaderboard/{path}dull").status_code == 200
    assert founded.lead.call("get", f"leaderboard/{path}later").status_code == 400


def test_in_files_too_an_estimate_takes_a_rank_only_where_no_run_is_judged():
    def report(comments, defects=()):
        files = {"comments": comments, "defects": defects}
        return score(
            read_dataset(**{kind: [InputFile("a.jsonl", jsonl(r))] for kind, r in files.items()})
        ).report

    both = report(gold_rows() + later_rows())
    assert [run for run in both["runs"] if run["name"] != "later"] == report(gold_rows())["runs"]
    assert [outcome.passed for outcome in check_gates(both, [], run="later", baseline="sharp")] == [False]
    listed = [{"pr_id": pr_id, "defect_id": "d", "description": LEAK} for pr_id in PRS]
    assert [run["rank"] for run in report(later_rows() + later_rows("other"), listed)["runs"]] == [1, 2]
