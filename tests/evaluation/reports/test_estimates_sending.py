"""Sending a run's uncertain comments to people, and later the rest."""

from click.testing import CliRunner

from annotation.projects.projects import figures_changed
from reviewbench.cli.data import queue_batches
from tests.evaluation.reports.estimated import NAMING, OVERFLOW, gold_rows, later_rows, runs, truth

SEND = "leaderboard/estimates/batches/"


def to_send(person):
    return {run["name"]: run["to_send"] for run in person.ok("get", "leaderboard/estimates/")["runs"]}


def test_the_uncertain_comments_go_first_and_the_rest_admit_the_run(founded):
    founded.load(later_rows() + later_rows("other"))
    before = founded.leaderboard()
    untouched = {"uncertain": 1, "maybe_new": 3, "rest": 5, "queued": 0}
    assert to_send(founded.lead) == {"later": untouched, "other": untouched}
    assert to_send(founded.viewer) == {"later": None, "other": None}

    assert [b["size"] for b in founded.lead.ok("post", SEND, {"reviewers": ["later"]})["results"]] == [4]
    assert founded.lead.ok("post", SEND, {"reviewers": ["later"]})["count"] == 0
    sent = {"uncertain": 0, "maybe_new": 0, "rest": 5, "queued": 4}
    assert to_send(founded.lead) == {"later": sent, "other": untouched}
    tasks = founded.first.work(answer=truth)
    texts = sorted(task["comment"]["text"].removeprefix("Unseen: ") for task in tasks)
    assert texts == [OVERFLOW] * 3 + [NAMING]
    founded.second.work(answer=truth)
    figures_changed(founded.project)  # so that it is computed anew
    assert founded.leaderboard() == before

    founded.lead.work("spot-check", truth)
    board = founded.leaderboard()
    later = runs(board)["later"]
    assert (later["basis"], later["judged_share"], later["needs_people"]) == ("estimated", 4 / 9, 0)
    assert (later["hits"], later["defects"], board["defects"]) == (6, 9, 6)

    founded.lead.ok("post", "batches/", {"reviewers": ["later"]})
    assert founded.first.next().keys() == tasks[0].keys()
    founded.accept(truth)
    board = founded.leaderboard()
    assert (runs(board)["later"]["basis"], board["defects"]) == ("judged", 9)
    assert founded.viewer.ok("get", "leaderboard/comments/?reviewer=later")["count"] == 9


def test_all_runs_can_be_sent_in_one_batch_and_a_cancelled_one_again(founded):
    founded.load(later_rows() + later_rows("other"))
    founded.leaderboard()
    page = founded.lead.browser().get("/p/shop/leaderboard/estimates/").text
    assert "Send all 8 that need people" in page
    assert "Send only the 2 uncertain" in page
    for number in 1, 2:
        assert [batch["size"] for batch in founded.lead.ok("post", SEND)["results"]] == [8]
        founded.lead.ok("post", f"batches/{number}/cancel/", {"reason": "too early"})


def test_nothing_is_sent_without_a_current_estimate(team):
    def refusal(**body):
        response = team.lead.call("post", SEND, body)
        assert (response.status_code, team.project.batches.count()) == (409, 0)
        return response.json()["detail"]

    team.load(later_rows())
    team.leaderboard()
    assert "No run has an estimate" in refusal()
    assert "no gold set yet" in team.lead.browser().get("/p/shop/leaderboard/estimates/").text
    team.load(gold_rows())
    assert "up to date" in refusal()
    team.leaderboard()
    assert "'sharp'" in refusal(reviewers=["sharp"])


def test_the_command_needs_no_worker(founded, monkeypatch):
    monkeypatch.setattr("reviewbench.startup.prepare", lambda: None)
    founded.load(later_rows())
    result = CliRunner().invoke(queue_batches, ["shop", "--uncertain"], catch_exceptions=False)
    assert result.output == "comments queued: 4\nbatches created: 1\n"
