"""Agreement while gold labels are labelled again, or used for practice."""

import pytest

from tests.annotation.agreement.test_agreement import page, play, texts


@pytest.fixture
def team(team):
    play(team, "SSSS", "HFSS", "SSSS")
    return team


def send_again(team):
    team.lead.ok("post", "relabellings/matching/", {"pair": "HS", "reason": "a new rule"})


def test_comments_chosen_for_being_hard_have_figures_of_their_own(team):
    before = team.lead.ok("get", "agreement/")
    team.lead.ok("put", "guideline/", {"text": "A rule", "note": "new", "base": 1})
    send_again(team)
    team.label("S", "H")
    team.arbitrator.work("arbitration", "H")
    team.lead.work("spot-check", "H")

    assert team.lead.ok("get", "agreement/") == before
    assert [case["batch"] for case in team.lead.ok("get", "agreement/differences/")["results"]] == [1, 1]
    again = team.lead.ok("get", "agreement/?again=true")
    assert (again["n"], [point["first"] for point in again["batches"]]) == (1, [2])
    assert [point["version"] for point in again["versions"]] == [2]
    assert "?again=1" in page(team.lead, "agreement/")
    assert "differences/?labels=HS&amp;again=1" in page(team.lead, "agreement/?again=1")
    listed = page(team.lead, "agreement/differences/?labels=HS&again=1")
    assert ("Batch 2," in listed, "Batch 1," in listed) == (True, False)
    assert team.first.ok("get", "my-results/")["n"] == 5
    assert texts(team.first.ok("get", "my-results/overruled/")) == ["comment 0"]


def test_no_count_tells_the_old_label_that_the_lists_leave_out(team):
    whole = team.arbitrator.ok("get", "agreement/")
    send_again(team)
    mine = team.second.ok("get", "my-results/")
    assert [(cell["label"], cell["final"]) for cell in mine["matrix"]] == [("S", "S"), ("F", "S")]
    assert (mine["n"], mine["agreement"], mine["commonest_slip"]["label"]) == (4, 0.5, "F")
    figures = team.arbitrator.ok("get", "agreement/")
    assert {"labels": "HS", "n": 1, "finals": {}} in figures["matrix"]
    assert figures["annotators"][1]["matrix"] == mine["matrix"]

    team.lead.ok("post", "batches/2/cancel/", {"reason": "not needed"})
    assert team.arbitrator.ok("get", "agreement/") == whole


def test_an_arbitrator_cannot_look_up_their_own_exercise(team):
    case = team.lead.ok("get", "agreement/differences/")["results"][0]
    team.set(practice_size=4)
    both = team.add("both", "annotator", "arbitrator")
    both.ok("post", "practice/")
    assert both.ok("get", "agreement/differences/")["results"] == []
    assert both.call("get", f"cases/{case['id']}/").status_code == 404
    reasons = []
    while exercise := both.ok("post", "practice/next/"):
        feedback = both.ok("put", f"practice/exercises/{exercise['id']}/answer/", {"label": "S"})
        reasons.append(feedback["gold"]["reason"])
    assert sorted(reasons) == ["", "", "a ruling", "a ruling"]
    assert len(both.ok("get", "agreement/differences/")["results"]) == 2


def test_excluding_one_comment_keeps_the_others_addresses_and_order(team):
    play(team, "S", "H", "S", start=4)
    before = team.lead.ok("get", "agreement/differences/")
    team.lead.ok("post", "exclusions/", {"pattern": "comment 3", "reason": "noise"})
    assert team.lead.ok("get", "agreement/differences/") == before
