"""The labelling cycle does the same work in a large project as in a small one."""

from contextlib import closing

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotation.corpus.importing import import_dataset
from annotation.corpus.records import Comment, Dataset
from annotation.workflow.batches import create_batches
from annotation.workflow.models import LABELLERS, Task
from tests.cast import Team


def project_of(size, slots=2):
    """94% of it waits for its last label, so the oldest open slots are all closed to `first`."""
    team = Team(f"size-{size}", slots=slots)
    rows = [Comment(pr_id=str(n // 2), reviewer="bot", key=str(n), original_comment="x") for n in range(size)]
    import_dataset(project=team.project, dataset=Dataset(comments=rows), by=None)
    create_batches(project=team.project, by=None)
    tasks = Task.objects.filter(project=team.project)
    done = tasks.filter(rank__lt=tasks.order_by("rank")[size * slots * 94 // 100].rank)
    for slot, person in enumerate([team.second, team.first][3 - slots :]):
        done.filter(slot=slot).update(
            assignee=person.user, label="S", closed_at=timezone.now(), leased_at=timezone.now()
        )
        done.filter(slot=slots - 1).update(**{LABELLERS[slot]: person.user.pk})
    if connection.vendor == "postgresql":
        connection.cursor().execute(
            "ANALYZE workflow_task, corpus_comment"
        )  # as autovacuum would have by now
        # It may also have come while the other tables' rows were uncommitted, and noted them as empty.
        with closing(connection.copy()) as autovacuum:
            autovacuum.cursor().execute("VACUUM (ANALYZE, SKIP_LOCKED)")
    return team


def rows_read(queries):
    """How much of the database the SELECTs touch: rows on PostgreSQL, steps of the engine on SQLite."""
    selects = [query["sql"] for query in queries if query["sql"].lstrip().startswith(("SELECT", "WITH"))]
    steps = []
    with connection.cursor() as cursor:
        for sql in selects:
            if connection.vendor == "postgresql":
                cursor.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {sql}")
                plans = [cursor.fetchone()[0][0]["Plan"]]
                for plan in plans:
                    plans += plan.get("Plans", [])
                    steps.append(
                        (plan["Actual Rows"] + plan.get("Rows Removed by Filter", 0)) * plan["Actual Loops"]
                    )
            else:
                connection.connection.set_progress_handler(lambda: steps.append(1), 10)
                cursor.execute(sql).fetchall()
                connection.connection.set_progress_handler(None, 0)
    return sum(steps)


def cycles(team):
    with CaptureQueriesContext(connection) as api:
        team.first.work(most=2)
    api = list(api)  # the next request empties the log
    browser = team.first.browser()
    with CaptureQueriesContext(connection) as page:
        assert "data-task" in browser.post(f"/p/{team.project.slug}/work/labeling/next/").text
    return api, list(page)


def homes(team):
    """The rows that each page reads. Without its second annotator, every batch is stuck."""
    team.lead.ok("patch", f"members/{team.second.member.pk}/", {"active": False})
    for person, path in (
        (team.lead, ""),
        (team.lead, "batches/"),
        (team.lead, "exclusions/"),
        (team.first, ""),
    ):
        browser = person.browser()
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(f"/p/{team.project.slug}/{path}").status_code == 200
        yield rows_read(list(queries))


def test_the_cycle_and_the_home_pages_cost_the_same_at_100_and_100_000_comments(db):
    small_api, small_page = cycles(project_of(100))
    large_api, large_page = cycles(large := project_of(100_000))
    assert (len(large_api), len(large_page)) == (len(small_api), len(small_page))
    assert 0 < rows_read(large_api + large_page) < 5000
    assert max(homes(large)) < 50_000


def test_a_claim_steps_over_none_of_the_third_slots_that_its_asker_left_open(db):
    api, _ = cycles(project_of(5000, slots=3))
    assert 0 < rows_read(query for query in api if "kinds" in query["sql"]) < 500
