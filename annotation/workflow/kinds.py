"""A queue's open tasks fall into a few kinds, by who has labelled their comment and its number of slots.

Who may take a task depends on its kind, and the index `open_by_kind` holds each kind in the order of work. So
listing the kinds and looking into each costs the same in a project of any size.
"""

from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from annotation.workflow.models import OPEN, Task

COLUMNS = "labeller_a, labeller_b, labeller_c, slots"

# Jumps from each kind to the next, where DISTINCT would read every task. The first row is no kind.
KINDS = f"""
    WITH RECURSIVE kinds (a, b, c, n) AS (
        SELECT CAST(0 AS bigint), CAST(0 AS bigint), CAST(0 AS bigint), CAST(0 AS smallint)
        UNION ALL
        SELECT {COLUMNS} FROM kinds CROSS JOIN workflow_task WHERE id = (
            SELECT id FROM workflow_task WHERE project_id = %(project)s AND queue = %(queue)s
            AND closed_at IS NULL AND ({COLUMNS}) >= (+a, +b, +c, n + 1) ORDER BY {COLUMNS} LIMIT 1))"""

OF_KIND = "project_id = %(project)s AND labeller_a = a AND labeller_b = b AND labeller_c = c AND slots = n"


class Kind(NamedTuple):
    labeller_a: int
    labeller_b: int
    labeller_c: int
    slots: int

    @property
    def labellers(self) -> set[int]:
        return set(self[:3]) - {0}

    def tasks(self, project_id: int, queue: str) -> QuerySet[Task]:
        return Task.objects.filter(OPEN, project=project_id, queue=queue, **self._asdict()).order_by("rank")


def left(project_id: int, queue: str) -> list[Kind]:
    with connection.cursor() as cursor:
        cursor.execute(
            f"{KINDS} SELECT * FROM kinds WHERE n > 0", {"project": project_id, "queue": str(queue)}
        )
        return [Kind(*row) for row in cursor.fetchall()]
