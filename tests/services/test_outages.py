"""No work is lost, or left half done, when a worker, the server or Redis goes away."""

import time
from contextlib import closing

import psycopg2

from tests.cast import P, comment_rows, jsonl
from tests.services.people import invited
from tests.services.postgres import query
from tests.services.processes import wait_for

BLOCKED = """
    SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"""


def test_an_upload_without_a_worker_says_so_and_completes_when_one_starts(site_with_redis):
    site = site_with_redis
    lead = site.team().lead
    site.serve()
    job = lead.upload(comments=jsonl(comment_rows(30)))
    browser = invited(site, site.run("member", "add", "shop", "newcomer", "--role", "lead").stdout.strip())
    query(site.database_url, "UPDATE projects_job SET created_at = created_at - interval '1 minute'")
    assert lead.job(job)["waiting_for_worker"]
    assert "No worker is on this job" in browser.get(f"/p/shop/imports/{job}/").text
    assert lead.comments_stored() == 0

    site.start_worker()
    assert lead.result(job)["comments_added"] == lead.comments_stored() == 30
    assert "No worker is on this job" not in browser.get(f"/p/shop/imports/{job}/").text


def test_an_import_whose_worker_is_killed_stores_nothing_and_is_resumed(site_with_redis):
    site = site_with_redis
    lead, worker = site.team().lead, site.start_worker()
    site.serve()
    with closing(psycopg2.connect(site.database_url)) as obstacle:
        # An import writes to the history after its comments, so this holds it just short of its end.
        obstacle.cursor().execute("LOCK TABLE projects_event IN SHARE MODE")
        job = lead.upload(comments=jsonl(comment_rows(500)))
        wait_for(lambda: query(site.database_url, BLOCKED), "the import to reach the history")
        assert query(site.database_url, "SELECT pg_relation_size('corpus_comment') > 0") == [(True,)]
        worker.kill()
    assert lead.job(job)["state"] == "running"
    assert lead.ok("get", "runs/") == []

    site.start_worker()
    assert lead.result(job)["comments_added"] == lead.comments_stored() == 500


def test_an_import_whose_server_is_killed_is_resumed_on_sqlite(site):
    lead = site.team().lead
    site.serve()
    job = lead.upload(comments=jsonl(comment_rows(30_000)))
    wait_for(lambda: lead.job(job)["state"] != "queued", "the import to start")
    site.server.kill()
    assert site.run("batches", "create", "shop").stdout.startswith("comments queued: 0\n")

    site.serve()
    assert lead.result(job)["comments_added"] == lead.comments_stored() == 30_000


def test_labelling_goes_on_without_redis_and_the_leaderboard_catches_up(site_with_redis):
    site = site_with_redis
    team = site.team()
    site.start_worker()
    site.serve()
    team.queue(5)
    team.lead.leaderboard()

    site.redis.freeze()  # worse than down: it takes connections and never answers
    began = time.monotonic()
    team.lead.ok("patch", "", {"minutes_read": 2})
    assert time.monotonic() - began < 10

    site.redis.kill()
    for person, queue in ((team.first, "labeling"), (team.second, "labeling"), (team.lead, "spot-check")):
        assert person.work(queue, P)
    assert team.lead.stages() == {"accepted"}
    stale = team.viewer.ok("get", "leaderboard/")
    assert (stale["pending"], stale["runs"]) == (True, [])

    site.start_redis()  # empty, and the worker is the one that saw it die
    assert [run["labels"]["P"] for run in team.viewer.leaderboard()["runs"]] == [5]
