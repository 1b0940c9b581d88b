"""Choosing PRs, and going on when the forge does not."""

import time

import pytest
from click.testing import CliRunner

from reviewbench.cli import main
from tests.annotation.sources.forges.pulls import (
    LAST,
    PEER,
    ROOT,
    TOKEN,
    inline,
    places,
    pull,
    runs,
    serve_pr,
)
from tests.annotation.sources.forges.replay import Answer


def serve_three(server):
    for number in (7, 8, 9):
        serve_pr(server, number, [inline(number, PEER, 2)])


def test_dates_choose_by_the_day_of_merging_or_closing(team, server):
    for number, day in enumerate(["01-01", "01-02", "01-03", "02-28", "03-01", "03-31", "04-01"], 1):
        serve_pr(server, number, day=f"2025-{day}")
    serve_pr(server, 8, day="2025-03-15", merged_at=None)
    serve_pr(server, 9, day="2025-02-01", updated_at="2025-03-20T00:00:00Z")
    pull(team, since="2025-03-01", until="2025-03-31")
    assert dict(team.project.pulls.values_list("pr_id", "outcome")) == {
        "acme/shop/5": "merged",
        "acme/shop/6": "merged",
        "acme/shop/8": "rejected",
    }
    assert server.paths().count(f"{ROOT}/pulls") == 3  # of five pages


def test_a_pull_that_was_stopped_goes_on_where_it_was(team, server):
    serve_three(server)
    spent = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": int(time.time()) + 3000}
    server.first[f"{ROOT}/pulls/8/reviews"] = [Answer(403, {}, spent)]
    job = pull(team, since="2025-01-01")
    assert (job["state"], list(places(team))) == ("failed", ["7"])
    assert "rate limit" in job["error"]
    server.asked.clear()
    job = pull(team, since="2025-01-01")
    assert (job["state"], job["result"]["unchanged"]) == ("done", 1)
    assert f"{ROOT}/pulls/7" not in server.paths()
    assert runs(team) == {"human": ("human", ["acme/shop/7", "acme/shop/8", "acme/shop/9"])}


def test_short_limits_and_passing_faults_are_waited_out(team, server, waits):
    serve_pr(server)
    server.first[f"{ROOT}/pulls/7"] = [Answer(429, b"Retry later", {"Retry-After": 17}), Answer(502)]
    assert (pull(team)["state"], waits) == ("done", [17, 2])


@pytest.mark.parametrize(
    "answer, cause",
    [
        (Answer(500), "answered 500"),
        (Answer(403, {"message": "Resource not accessible"}), "Resource not accessible"),
        (Answer(200, b"<html>"), "not JSON"),
        (Answer(200, [{"id": "x"}]), "not what GitHub's API sends"),
    ],
)
def test_a_pr_that_fails_is_named_and_nothing_of_it_stored(team, server, answer, cause):
    serve_three(server)
    server.routes[f"{ROOT}/pulls/8/reviews"] = answer
    job = pull(team, numbers=[7, 8, 9])
    assert (job["state"], list(job["result"]["failed"])) == ("failed", ["acme/shop/8"])
    assert cause in job["result"]["failed"]["acme/shop/8"]
    assert (team.project.pulls.count(), runs(team)["human"][1]) == (2, ["acme/shop/7", "acme/shop/9"])


def test_a_token_that_may_not_read_files_makes_no_comment_stale(team, server):
    serve_pr(server, comments=[inline(1, PEER, 2), inline(2, PEER, 5, on=LAST, hour=13)])
    server.routes[f"{ROOT}/contents/pay.py {LAST}"] = Answer(403)
    assert (pull(team)["state"], places(team)) == ("failed", {})


@pytest.mark.parametrize(
    "order, field",
    [
        ({"repository": "../user"}, "repository"),
        ({"repository": "acme/shop/issues"}, "repository"),
        ({"numbers": ""}, "since"),
        ({"numbers": "seven"}, "numbers"),
        ({"numbers": [], "since": "2025-03-02", "until": "2025-03-01"}, "until"),
    ],
)
def test_a_bad_order_is_refused(team, server, order, field):
    body = {"forge": "github", "repository": "acme/shop", "numbers": [7], **order}
    assert list(team.lead.call("post", "forge-pulls/", body).json()) == [field]


def test_the_command_takes_its_token_from_the_environment_and_needs_no_allowance(
    team, elsewhere, monkeypatch
):
    monkeypatch.setattr("reviewbench.startup.prepare", lambda: None)
    serve_three(elsewhere)

    def run(*arguments):
        command = ["pull", "shop", "github", "acme/shop", "--url", elsewhere.url, *arguments]
        return CliRunner().invoke(main, command, env={"GITHUB_TOKEN": TOKEN})

    assert "comments added: 3" in run("--since", "2025-03-11").stdout
    assert {headers["Authorization"] for _, _, headers in elsewhere.asked} == {f"Bearer {TOKEN}"}
    partly = run("7", "404")
    assert (partly.exit_code, "nothing new" in partly.stdout) == (1, True)
    assert "acme/shop/404 failed" in partly.stderr
    assert run("--since", "March").exit_code == run("seven").exit_code == 2
