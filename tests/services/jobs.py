"""An import and a report, and triggers that stop a job just short of its end, so that a fault meets it."""

import sqlite3
from contextlib import closing, contextmanager

import psycopg2

from tests.cast import jsonl
from tests.services.labelling import new_comments
from tests.services.postgres import query
from tests.services.processes import PATIENCE, wait_for

SIZE = 40
# An import writes to the history after its comments.
IMPORT = "INSERT ON projects_event", "NEW.action = 'imported'"
REPORT = "INSERT ON reports_reportfile", "true"
LEADERBOARD = "UPDATE ON reports_leaderboard", "true"


class Import:
    def __init__(self, lead):
        self.lead, self.before = lead, lead.comments_stored()
        self.id = lead.upload(comments=jsonl(new_comments(SIZE, label="S")))

    def assert_nothing_is_stored(self):
        assert self.lead.comments_stored() == self.before

    def assert_done(self):
        assert self.lead.result(self.id)["comments_added"] == SIZE
        assert self.lead.comments_stored() == self.before + SIZE


class Report:
    def __init__(self, lead):
        self.lead, self.id = lead, lead.ok("post", "leaderboard/files/", {"format": "json"})["id"]

    def assert_done(self):
        self.lead.result(self.id)
        assert [run["name"] for run in self.lead.ok("get", f"leaderboard/files/{self.id}/download/")["runs"]]


@contextmanager
def held_on_postgres(url, *steps):
    """Yields a function that waits until each step holds a job, and names the workers of those jobs."""
    waiting = "SELECT application_name FROM pg_stat_activity WHERE wait_event = 'advisory'"
    body = "BEGIN PERFORM pg_advisory_xact_lock_shared(0, 0); RETURN NEW; END"
    query(url, f"CREATE OR REPLACE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$")
    for write, when in (IMPORT, REPORT, LEADERBOARD):
        when = when if (write, when) in steps else "false"
        trigger = f"hold BEFORE {write} FOR EACH ROW WHEN ({when}) EXECUTE FUNCTION hold()"
        query(url, f"CREATE OR REPLACE TRIGGER {trigger}")
    with closing(psycopg2.connect(url)) as gate:
        gate.autocommit = True
        gate.cursor().execute("SELECT pg_advisory_lock(0, 0)")
        yield lambda: wait_for(lambda: len(held := query(url, waiting)) == len(steps) and held, "the jobs")


@contextmanager
def held_on_sqlite(home, step, job_name):
    """A job's first attempt never gets past the step."""
    write, when = step
    for_ever = "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i FROM n) SELECT count(*) FROM n"
    first = f"(SELECT attempts FROM projects_job WHERE name = '{job_name}' ORDER BY id DESC) = 1"
    with closing(sqlite3.connect(home / "reviewbench.sqlite3", timeout=PATIENCE)) as database:
        trigger = f"hold BEFORE {write} WHEN {when} AND {first} BEGIN SELECT ({for_ever}); END"
        database.execute(f"CREATE TRIGGER {trigger}")
        yield
        database.execute("DROP TRIGGER hold")
