"""Nothing is lost when things break. docs/faults.md lists what is shown here.

Starting processes is slow, so the tests share two installations. The second is restored from a backup of
the first, and goes on with its projects and tokens. People label in `shop` while jobs run in `intake`.
"""

import io
import json
import re
import resource
import stat
import zipfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest
from celery import Celery

from tests.cast import jsonl
from tests.services.installation import Installation
from tests.services.jobs import IMPORT, LEADERBOARD, REPORT, Import, Report, held_on_postgres, held_on_sqlite
from tests.services.labelling import BATCH, Labelling, new_comments
from tests.services.people import PASSWORD, RemoteTeam, invited, signed_in
from tests.services.postgres import Cluster, query
from tests.services.processes import free_port, wait_for

PROJECTS = ("shop", "intake", "crowd")
CROWD = ["first", "second", *(f"annotator{n}" for n in range(3, 17))]
WELL = {"database": "ok", "broker": "ok", "worker": "ok"}


def staff(site, tokens):
    site.tokens, site.stranger = tokens, site.client()
    for slug in PROJECTS:
        setattr(site, slug, RemoteTeam(site, slug, tokens))


def until_health_is(site, status_code=200, **parts):
    def agrees():
        response = site.stranger.get("/healthz")
        return response.status_code == status_code and parts.items() <= response.json().items()

    wait_for(agrees, f"/healthz to say {parts}")


def readings(site):
    """What a move must keep."""
    return [
        (lead.leaderboard(), lead.history(), lead.ok("get", "batches/"), lead.ok("get", "members/"))
        for lead in (site.shop.lead, site.intake.lead)
    ]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """One server on SQLite, which does its own jobs."""
    with Installation(tmp_path_factory.mktemp("small")) as site:
        site.environment["REVIEWBENCH_POLL_SECONDS"] = "0.3"
        site.urls = [site.url]
        staff(site, site.enrol(PROJECTS, **dict.fromkeys(CROWD, "annotator")))
        link = site.run("member", "add", "intake", "newcomer", "--role", "lead").stdout.strip()
        site.serve()
        invited(site, link[link.index("/invitation/") :])
        Import(site.intake.lead).assert_done()
        yield site


@pytest.fixture(scope="module")
def large(small, tmp_path_factory):
    """Two servers and two workers, with a PostgreSQL and a Redis of their own."""
    with Installation(tmp_path_factory.mktemp("large")) as site:
        site.before_the_move = readings(small)
        small.run("backup", site.folder / "move.zip", "--with-key")
        site.postgres = Cluster(site)
        site.environment |= {"DATABASE_URL": site.postgres.url, "REVIEWBENCH_POLL_SECONDS": "0.5"}
        site.run("restore", "move.zip")
        site.start_redis()
        site.other_port = free_port()
        site.urls = [site.url, f"http://127.0.0.1:{site.other_port}"]
        servers = site.server, site.other_server = (
            site.start_server(site.port),
            site.start_server(site.other_port),
        )
        start_workers(site)
        for server in servers:
            server.until_it_says("ReviewBench is at")
        staff(site, small.tokens)
        site.after_the_move = readings(site)
        site.browser = signed_in(site, "newcomer", PASSWORD)
        yield site


def start_workers(site):
    site.workers = {name: site.start_worker(PGAPPNAME=name) for name in ("one", "two")}
    for worker in site.workers.values():
        worker.until_it_says("The worker is ready")


def end_sessions(site, worker):
    """As PostgreSQL does once it notices that a worker is gone."""
    sessions = f"pg_stat_activity WHERE application_name = '{worker}'"
    query(site.postgres.url, f"SELECT pg_terminate_backend(pid) FROM {sessions}")


@contextmanager
def everything_under_way(site):
    """The block runs amid labelling, an import and a report. All three must end well after it."""
    until_health_is(site, **WELL)
    with Labelling(site.shop, site.urls) as labelling:
        with held_on_postgres(site.postgres.url, IMPORT, REPORT) as until_held:
            jobs = Import(site.intake.lead), Report(site.intake.lead)
            until_held()
            labelling.under_way()
            yield labelling, *jobs
        labelling.finish()
    for job in jobs:
        job.assert_done()
    [run] = site.shop.viewer.leaderboard()["runs"]
    assert run["comments"] == site.shop.lead.comments_stored()


def until_progress_is(lead, job, start):
    wait_for(lambda: lead.job(job.id)["progress"].startswith(start), f"the job to say {start!r}")


def test_on_sqlite_a_killed_server_loses_nothing(small):
    lead = small.intake.lead
    with Labelling(small.shop, small.urls) as labelling, held_on_sqlite(small.home, IMPORT, "corpus.import"):
        report = Report(lead)
        labelling.under_way()
        upload = Import(lead)
        until_progress_is(lead, upload, "Storing")
        upload.assert_nothing_is_stored()
        labelling.go_on()  # these answers wait for the import, and die with it
        small.server.kill()
        small.serve()
        labelling.finish()
        upload.assert_done()
        report.assert_done()


def test_on_sqlite_a_job_has_a_process_of_its_own_and_is_resumed_when_that_is_killed(small):
    def process_of(attempt):
        began = rf"\[(\d+)\]: Job {report.id} \(reports.write, project intake, attempt {attempt}\) began"
        return int(wait_for(lambda: re.search(began, small.server.output), "the job in the log")[1])

    with held_on_sqlite(small.home, REPORT, "reports.write"):
        report = Report(small.intake.lead)
        until_progress_is(small.intake.lead, report, "Writing")
        job = psutil.Process(process_of(attempt=1))
        assert job.pid not in {child.pid for child in small.server.family()[0].children()}
        for process in (job.parent(), job):  # the process that starts jobs is replaced too
            process.kill()
        report.assert_done()
    second = process_of(attempt=2)
    wait_for(lambda: second not in {each.pid for each in small.server.family()}, "its memory to be returned")
    until_health_is(small, database="ok", broker="unused", worker="ok")


def test_on_a_full_disk_people_are_told_and_go_on_once_there_is_room(small):
    lead = small.intake.lead
    with Labelling(small.shop, small.urls) as labelling:
        report = Report(lead)
        labelling.under_way()
        small.server.limit_file_size(1)
        labelling.go_on()
        labelling.wait_for(lambda: labelling.refusals, "a refusal")
        upload = lead.client.post(
            lead.root + "imports/", files={"comments": ("a.jsonl", jsonl(new_comments(1)))}
        )
        small.server.limit_file_size(resource.RLIM_INFINITY)
        assert upload.status_code == 503
        assert all("disk is full" in said for said in (upload.json()["detail"], *labelling.refusals))
        labelling.finish()
    Import(lead).assert_done()
    report.assert_done()


def test_an_export_and_a_backup_are_taken_while_people_label(small):
    with Labelling(small.shop, small.urls) as labelling, ThreadPoolExecutor() as pool:
        labelling.under_way()
        backup = pool.submit(small.run, "backup", "busy.zip")
        wait_for(lambda: backup.done() or list(small.folder.glob(".busy.zip.*")), "the backup to begin")
        labelling.go_on()
        export = zipfile.ZipFile(io.BytesIO(small.shop.lead.call("get", "export/").content))
        assert "without the secret key" in backup.result().stdout
        labelling.finish()
    comments = [json.loads(line) for line in export.read("comments.jsonl").splitlines()]
    assert set(Counter(row["pr_id"] for row in comments if row.get("label")).values()) <= {BATCH}
    assert stat.S_IMODE((small.folder / "busy.zip").stat().st_mode) == 0o600


def test_backup_and_restore_move_an_installation_from_sqlite_to_postgresql(small, large):
    assert large.after_the_move == large.before_the_move
    assert (large.home / "secret_key").read_text() == (small.home / "secret_key").read_text()


@pytest.mark.parametrize("size", ["small", "large"])
def test_with_16_annotators_at_once_every_comment_gets_two_answers_from_two_people(size, request):
    site = request.getfixturevalue(size)
    lead = site.crowd.lead
    lead.ok("patch", "", {"batch_size": BATCH})  # many batches, so many last answers that race
    lead.result(lead.upload(comments=jsonl(new_comments(48))))
    earlier = len(lead.history())
    lead.ok("post", "batches/", {})
    people = [getattr(site.crowd, name) for name in CROWD]
    for number, person in enumerate(people):
        person.client.base_url = site.urls[number % len(site.urls)]

    with ThreadPoolExecutor(len(people)) as pool:
        assert all(pool.map(lambda person: person.next(), people))
        done = list(pool.map(lambda person: person.work(), people))
    answered, recorded = defaultdict(set), defaultdict(set)
    for name, tasks in zip(CROWD, done, strict=True):
        for task in tasks:
            answered[task["comment"]["text"]].add(name)
    assert (sum(map(len, done)), Counter(map(len, answered.values()))) == (96, {2: 48})

    lead.work("spot-check")  # the history shows a round's answers once it has ended
    assert lead.stages() == {"accepted"}
    for event in lead.history()[:-earlier]:
        if event["action"] == "labelled":
            recorded[event["comment_id"]].add(event["actor"])
    assert sorted(map(sorted, recorded.values())) == sorted(map(sorted, answered.values()))


def test_killed_workers_store_nothing_and_the_next_ones_resume(large):
    with everything_under_way(large) as (labelling, upload, _):
        for name, worker in large.workers.items():
            worker.kill()
            end_sessions(large, name)
        labelling.finish()
        upload.assert_nothing_is_stored()
        assert large.shop.viewer.ok("get", "leaderboard/")["pending"]
        until_health_is(large, **WELL | {"status": "degraded", "worker": "down"})

        query(large.postgres.url, "UPDATE projects_job SET created_at = created_at - interval '1 minute'")
        wait_for(lambda: large.intake.lead.job(upload.id)["waiting_for_worker"], "the job to say so")
        assert "No worker is on this job" in large.browser.get(f"/p/intake/imports/{upload.id}/").text
        assert "Waiting for a worker" in large.browser.get("/status/").text
        assert "intake" not in large.stranger.get("/status/").text
        start_workers(large)


def test_labelling_goes_on_while_redis_is_frozen_and_then_killed(large):
    with everything_under_way(large) as (labelling, *_):
        large.redis.freeze()  # worse than down: it takes connections and never answers
        labelling.finish()
        until_health_is(large, **WELL | {"status": "degraded", "broker": "down", "worker": "unknown"})
        large.redis.thaw()
    with everything_under_way(large) as (labelling, *_):
        large.redis.kill()
        labelling.finish()
        until_health_is(large, broker="down")
        large.start_redis()  # empty, and the workers are those that saw it die


def test_a_killed_postgresql_is_named_and_nothing_needs_a_restart(large):
    with everything_under_way(large) as (labelling, *_):
        large.postgres.process.kill()
        labelling.go_on()
        labelling.wait_for(lambda: labelling.refusals, "a refusal")
        until_health_is(large, 503, **WELL | {"status": "down", "database": "down"})
        page, status = large.browser.get("/p/intake/"), large.browser.get("/status/")
        invitation = large.stranger.get("/invitation/not-for-the-log/")
        large.postgres.start()
        assert (page.status_code, status.status_code, invitation.status_code) == (503, 503, 503)
        assert "Nobody can sign in or label until it is back" in status.text
        assert all("The database does not answer" in said for said in (page.text, *labelling.refusals))
    log = large.server.output
    assert "/invitation/***" in log
    assert "not-for-the-log" not in log
    assert "Traceback" not in log


def test_a_worker_that_wakes_late_does_not_replace_a_newer_leaderboard(large):
    lead, url = large.intake.lead, large.postgres.url
    until_health_is(large, **WELL)
    for team in (large.shop, large.intake, large.crowd):
        team.lead.leaderboard()
    with held_on_postgres(url, LEADERBOARD) as until_held:
        lead.ok("patch", "", {"minutes_read": 2})
        [[name]] = until_held()
        late = large.workers[name]
        late.freeze()
        end_sessions(large, name)  # it has lost its lock, and does not know
    Import(lead).assert_done()
    newer, said = lead.leaderboard(), len(late.output)
    late.thaw()
    wait_for(lambda: "raised unexpected" in late.output[said:], "the late worker to notice")
    assert lead.leaderboard() == newer
    assert newer["runs"][0]["comments"] == lead.comments_stored()


def test_a_killed_server_is_covered_by_the_other_and_jobs_delivered_twice_run_once(large):
    with (
        everything_under_way(large) as (labelling, upload, report),
        Celery(broker=large.environment["REDIS_URL"], set_as_current=False, fixups=[]) as app,
    ):
        large.other_server.kill()
        for name, job in [("corpus.import", upload), ("reports.write", report)] * 2:
            app.send_task(name, [job.id], queue="reviewbench")
        labelling.finish()
    large.urls.pop()
    attempts = f"SELECT attempts FROM projects_job WHERE id IN ({upload.id}, {report.id})"
    assert query(large.postgres.url, attempts) == [(1,), (1,)]
