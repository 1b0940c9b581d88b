"""Estimates in a project that has listed defects and no gold set yet."""

import pytest

from annotation.corpus import admission
from evaluation.gold.contents import Contents
from evaluation.gold.models import IndexedDefect
from evaluation.reports.estimates import making
from evaluation.scoring.report.files import FORMATS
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
    truth,
)


@pytest.fixture
def listed(team):
    """Two defects on each of the first two PRs. Of the third nothing is known."""
    defects = [
        {"pr_id": pr_id, "defect_id": name, "description": text}
        for pr_id in PRS[:2]
        for name, text in (("leak", LEAK), ("race", RACE))
    ]
    team.load([*later_rows(), said("terse", PRS[0], RACE, 50)], defects=defects)
    return team


def test_runs_are_estimated_on_the_prs_with_a_list_and_nothing_becomes_gold(listed):
    board = listed.leaderboard()
    assert (board["prs"], board["defects"]) == (2, 4)
    figures = [(r["name"], r["basis"], r["rank"], r["hits"], r["comments"]) for r in board["runs"]]
    assert figures == [("later", "estimated", 1, 2, 6), ("terse", "estimated", 2, 1, 1)]
    assert fetched(listed, "leaderboard/?repository=shop")["runs"][0]["hits"] == 2
    assert not admission.gold_pulls(listed.project)
    assert not IndexedDefect.objects.exists()
    assert not listed.project.comments.exclude(label=None, defect_id=None)

    browser = listed.viewer.browser()
    texts = [downloaded(listed, format) for format in FORMATS]
    for path in ("", "estimates/", "reviewer/", "compare/", "defects/", "comments/", "pull-requests/"):
        page = browser.get(f"/p/shop/leaderboard/{path}")
        assert page.status_code == 200, path
        texts.append(page.text)
    assert not any("Unseen" in text for text in texts)


def test_sending_some_comments_does_not_found_the_gold_set_and_the_rest_does(listed):
    listed.leaderboard()
    listed.lead.ok("post", "leaderboard/estimates/batches/", {"reviewers": ["later"]})
    listed.accept(truth)
    later = runs(listed.leaderboard())["later"]
    assert (later["basis"], later["judged_share"], later["hits"]) == ("estimated", 2 / 6, 4)
    exported = {run.reviewer: run.admitted for run in Contents.everything(listed.project).runs}
    assert exported == {"later": False, "terse": None}

    listed.lead.ok("post", "batches/", {"reviewers": ["later"]})
    assert runs(listed.leaderboard()).keys() == {"terse"}
    listed.accept(truth)
    board = listed.leaderboard()
    assert (board["prs"], [run["basis"] for run in board["runs"]]) == (3, ["judged", "estimated"])


def test_a_gold_set_takes_the_place_of_the_list(listed):
    listed.load([row for row in gold_rows() if row["reviewer"] == "sharp"])
    board = listed.leaderboard()
    assert (board["prs"], runs(board)["later"]["comments"], runs(board)["later"]["rank"]) == (3, 9, None)


def test_a_matcher_that_fails_leaves_an_empty_leaderboard(listed, monkeypatch):
    monkeypatch.setattr(making, "matcher_for", lambda project, job: lambda unlabelled: [])
    assert listed.leaderboard()["prs"] == 0
    assert "The matcher failed" in listed.lead.browser().get("/p/shop/leaderboard/estimates/").text
