"""The labelling cycle does the same work in a large project as in a small one."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotation.corpus.importing import import_dataset
from annotation.corpus.records import Comment, Dataset
from annotation.workflow.batches import create_batches
from annotation.workflow.models import Task
from tests.cast import Team


def project_of(size):
    """`first` has labelled 94% of it alone, so the oldest open slots are all closed to them."""
    team = Team(f"size-{size}")
    rows = [Comment(pr_id=str(n // 2), reviewer="bot", key=str(n), original_comment="x") for n in range(size)]
    import_dataset(project=team.project, dataset=Dataset(comments=rows), by=None)
    create_batches(project=team.project, by=None)
    tasks = Task.objects.filter(project=team.project)
    done = tasks.filter(rank__lt=tasks.order_by("rank")[size * 2 * 94 // 100].rank)
    done.filter(slot=0).update(
        assignee=team.first.user, label="S", closed_at=timezone.now(), leased_at=timezone.now()
    )
    done.filter(slot=1).update(labeller_a=team.first.user.pk)
    return team


def rows_read(queries):
    """How much of the database the SELECTs touch: rows on PostgreSQL, steps of the engine on SQLite."""
    selects = [query["sql"] for query in queries if query["sql"].lstrip().startswith("SELECT")]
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


def test_the_cycle_costs_the_same_at_100_and_100_000_comments(db):
    small_api, small_page = cycles(project_of(100))
    large_api, large_page = cycles(project_of(100_000))
    assert (len(large_api), len(large_page)) == (len(small_api), len(small_page))
    assert 0 < rows_read(large_api + large_page) < 5000
