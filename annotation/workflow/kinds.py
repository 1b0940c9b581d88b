"""A queue's open tasks fall into a few kinds, by who has labelled their comment and its number of slots.

Who may take a task depends on its kind, and the index `open_by_kind` holds each kind in the order of work. So
listing the kinds and looking into each costs the same in a project of any size.
"""

from typing import NamedTuple

from django.db import connection

from annotation.workflow.rounds import RANKS_PER_BATCH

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


# Likewise from each batch to the next, whose ranks begin at the next multiple of `RANKS_PER_BATCH`.
BATCHES = f"""
    WITH RECURSIVE found (batch, onward, place) AS (
        SELECT CAST(0 AS bigint), CAST(0 AS bigint), 0
        UNION ALL
        SELECT batch_id, (rank / {RANKS_PER_BATCH} + 1) * {RANKS_PER_BATCH}, place + 1
        FROM found CROSS JOIN workflow_task WHERE place < %(most)s AND id = (
            SELECT id FROM workflow_task WHERE project_id = %(project)s AND queue = %(queue)s
            AND closed_at IS NULL AND labeller_a = %(labeller_a)s AND labeller_b = %(labeller_b)s
            AND labeller_c = %(labeller_c)s AND slots = %(slots)s AND rank >= onward ORDER BY rank LIMIT 1))
    SELECT batch FROM found WHERE place > 0"""


class Kind(NamedTuple):
    labeller_a: int
    labeller_b: int
    labeller_c: int
    slots: int

    @property
    def labellers(self) -> set[int]:
        return set(self[:3]) - {0}

    def batches(self, project_id: int, queue: str, *, most: int) -> list[int]:
        """The ids of the oldest batches that have such a task."""
        given: dict[str, int | str] = {**self._asdict(), "project": project_id, "queue": queue, "most": most}
        with connection.cursor() as cursor:
            cursor.execute(BATCHES, given)
            return [batch_id for [batch_id] in cursor.fetchall()]


def left(project_id: int, queue: str) -> list[Kind]:
    with connection.cursor() as cursor:
        cursor.execute(
            f"{KINDS} SELECT * FROM kinds WHERE n > 0", {"project": project_id, "queue": str(queue)}
        )
        return [Kind(*row) for row in cursor.fetchall()]
