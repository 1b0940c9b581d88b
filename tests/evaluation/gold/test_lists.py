"""The list of PRs, the verification queue and the index behind them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.projects.models import Project
from evaluation.gold import index
from evaluation.gold.contents import Contents
from evaluation.scoring import link
from tests.evaluation.gold.cast import DIFF, LEAK, RACE, Desk, said


def listed(team, key, **query):
    return {pull["pr_id"]: pull[key] for pull in team.viewer.ok("get", "prs/", query)["results"]}


def queue(team, **query):
    return team.viewer.ok("get", "verification/queue/", query)["results"]


def test_the_list_says_what_each_pr_lacks(team):
    whole = {"diff": DIFF, "outcome": "merged"}
    team.load(
        [
            said("people", "LGTM", 1, "S", pr_id="commented", excluded="an approval"),
            said("bot", LEAK, 1, pr_id="bare"),
        ],
        prs=[{"pr_id": name, **whole} for name in ("commented", "silent", "listed", "unread")]
        + [{"pr_id": "open", "diff": DIFF, "outcome": "open"}],
        runs=[{"reviewer": "people", "kind": "human", "pr_ids": ["commented", "silent", "open"]}],
        defects=[{"pr_id": "listed", "defect_id": "d", "description": RACE}],
    )
    incomplete = {
        "unread": ["human review"],
        "open": ["outcome"],
        "bare": ["diff", "human review", "outcome"],
    }
    assert listed(team, "lacks") == incomplete | {"commented": [], "silent": [], "listed": []}
    assert listed(team, "lacks", show="incomplete") == incomplete
    assert list(listed(team, "id", search="ILEN")) == ["silent"]


def test_an_edit_shows_before_the_job_runs_and_an_older_job_does_not_undo_it(team, desk):
    assert listed(team, "defects") == {"shop/1": None, "shop/2": None}
    then = Project.objects.get(pk=team.project.pk)
    older = link(Contents.gold(then).dataset())
    desk.do("merge", defect_id=desk.defect_of(RACE), into=desk.defect_of(LEAK))
    desk.do("confirmation")
    assert listed(team, "defects")["shop/1"] == 1
    index.rebuild(then, older)
    assert listed(team, "defects") == {"shop/1": 1, "shop/2": 1}
    assert listed(team, "unconfirmed_links") == {"shop/1": 0, "shop/2": 1}

    team.load([said("late", "Prices overflow above a million", 55)])
    team.leaderboard()
    assert listed(team, "defects")["shop/1"] == 2


def test_an_index_written_in_parts_is_whole(team, monkeypatch):
    monkeypatch.setattr(index, "PULLS_A_LOCK", 2)
    severities = ["low", "critical", "medium", "high", "low"]
    team.load([said("bot", LEAK, 10, pr_id=f"shop/{n}", severity=s) for n, s in enumerate(severities)])
    team.leaderboard()
    assert [defect["pr_id"] for defect in queue(team)] == [f"shop/{n}" for n in (1, 3, 2, 0, 4)]
    assert team.lead.ok("get", "verification/")["unverified"] == 5


def test_next_goes_round_the_prs_with_unconfirmed_links(team, desk):
    team.leaderboard()
    other, browser = Desk(team, "shop/2"), team.lead.browser()

    def after(pk):
        return browser.get(f"/p/shop/prs/next/?after={pk}").url.removeprefix("/p/shop/prs/")

    assert (after(desk.pk), after(other.pk)) == (f"{other.pk}/", f"{desk.pk}/")
    desk.do("confirmation")
    other.do("confirmation")
    assert after(desk.pk) == "?show=unconfirmed"


def test_the_lead_sees_the_shares_verified_and_withdrawn(team, desk):
    team.leaderboard()
    assert team.lead.ok("get", "verification/")["share_withdrawn"] is None
    desk.do("verification", defect_id=desk.defect_of(LEAK), reproduction="raise in it", method="trace")
    desk.do("withdrawal", defect_id=desk.defect_of(RACE), reason="One thread only.")
    shares = team.lead.ok("get", "verification/")
    assert (shares["share_verified"], shares["share_withdrawn"]) == (1 / 3, 1 / 2)
    assert [defect["pr_id"] for defect in queue(team, state="unverified")] == ["shop/2"]


def test_a_sample_is_stored_and_survives_later_runs(team):
    assert team.lead.call("post", "verification/sample/", {"size": 5}).status_code == 409
    team.load([said("bot", LEAK, 10, pr_id=f"shop/{n}") for n in range(30)])
    team.leaderboard()
    assert team.lead.ok("post", "verification/sample/", {"size": 10})["defects"] == 10
    assert not team.project.jobs.filter(state="queued").exists()
    drawn = [(defect["pull"], defect["defect_id"]) for defect in queue(team, sample=True)]
    # These sort first, so they would give each proposed defect another id.
    team.load([said("late", LEAK, 9, pr_id=f"shop/{n}") for n in range(30)])
    assert team.leaderboard()["defects"] == 30
    assert [(defect["pull"], defect["defect_id"]) for defect in queue(team, sample=True)] == drawn
    team.lead.ok("post", "verification/sample/", {"size": 10})
    assert {defect["pull"] for defect in queue(team, sample=True)} != {pull for pull, _ in drawn}


@pytest.mark.parametrize("path", ["prs/", "prs/{pk}/", "verification/", "releases/"])
def test_a_page_takes_as_many_queries_in_a_large_project(team, desk, path):
    browser = team.lead.browser()

    def queries():
        team.leaderboard()
        with CaptureQueriesContext(connection) as captured:
            assert browser.get("/p/shop/" + path.format(pk=desk.pk)).status_code == 200
        return len(captured)

    few = queries()
    team.load([said("terse", f"{LEAK} {n}", n + 1, pr_id=f"shop/{n % 70}") for n in range(300)])
    assert queries() == few
