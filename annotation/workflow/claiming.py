"""Handing out work. This is the hot path: its cost does not grow with the project."""

from datetime import datetime
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.projects.access import require
from annotation.projects.db.prepared import prepared
from annotation.projects.models import Membership, Role
from annotation.workflow import deferrals, hooks
from annotation.workflow.kinds import KINDS, OF_KIND
from annotation.workflow.models import LABELLERS, LostLease, Queue, Task
from annotation.workflow.team import Team

LATEST = """
    SELECT id, pull_id, comment_id, closed_at IS NULL AND asked_at IS NULL FROM workflow_task
    WHERE assignee_id = %(user)s AND project_id = %(project)s AND queue = %(queue)s
    ORDER BY leased_at DESC LIMIT 1"""

FREE = "closed_at IS NULL AND (held_until IS NULL OR held_until <= %(now)s)"

FOR_ME = f"""
    t.queue = %(queue)s AND {FREE} AND %(user)s NOT IN (labeller_a, labeller_b, labeller_c)
    AND NOT EXISTS (
        SELECT 1 FROM workflow_deferral d
        WHERE d.task_id = t.id AND d.user_id = %(user)s AND d.until > %(now)s)
    {{also}}"""

# One of the arbitrators, and one of the leads, must stay out of each comment's labelling.
LEAVES_A_JUDGE = """
    AND {count} > (
        SELECT COUNT(*) FROM workflow_task s WHERE s.comment_id = t.comment_id AND s.batch_id = t.batch_id
        AND s.round = t.round AND s.queue = t.queue AND s.id <> t.id AND s.assignee_id IN ({others}))"""

SAME_PULL = (
    f"SELECT id, assignee_id FROM workflow_task t WHERE pull_id = %(pull)s AND {FOR_ME} ORDER BY rank LIMIT 1"
)

# One look into the index for each kind of task. A single scan by rank would have to step over every slot
# that the asker's own answers left open, and so slow down whoever is furthest ahead.
OLDEST = f"""{KINDS}
    SELECT id, assignee_id FROM kinds CROSS JOIN workflow_task
    WHERE %(user)s NOT IN (a, b, c) AND id = (
        SELECT id FROM workflow_task t WHERE {OF_KIND} AND {FOR_ME} ORDER BY rank LIMIT 1)
    ORDER BY rank LIMIT 1"""

# SQLite keeps the order of a CROSS JOIN. PostgreSQL has to be told, or it may read every task.
_OF_EACH_KIND = {
    "sqlite": f"workflow_task t WHERE {OF_KIND} AND {FOR_ME} AND",
    "postgresql": f"""LATERAL (
        SELECT comment_id FROM workflow_task t WHERE {OF_KIND} AND {FOR_ME} ORDER BY rank LIMIT %(most)s
    ) t WHERE""",
}
ANY = {
    vendor: f"""{KINDS}
        SELECT comment_id FROM kinds CROSS JOIN {tasks} %(user)s NOT IN (a, b, c) LIMIT %(most)s"""
    for vendor, tasks in _OF_EACH_KIND.items()
}

RENEW = """
    UPDATE workflow_task SET held_until = %(until)s
    WHERE id = %(id)s AND assignee_id = %(user)s AND closed_at IS NULL AND asked_at IS NULL"""

TAKE = f"""
    UPDATE workflow_task
    SET assignee_id = %(user)s, leased_at = %(now)s, held_until = %(until)s, asked_at = NULL
    WHERE id = %(id)s AND {FREE}"""


class Overtaken(Exception):
    """Somebody changed the task between choosing it and taking it."""


def next_task(*, member: Membership, queue: Queue) -> int | None:
    """The id of the task that the person holds, else of one that is now leased to them, else None."""
    require(member, queue.role)
    if hooks.barrier(member, queue):
        return None
    while True:  # each lost race is somebody else's progress
        try:
            with transaction.atomic():
                return _claim(member, queue)
        except Overtaken:
            continue


def free_comments(member: Membership, queue: Queue, team: Team, *, most: int) -> set[int]:
    """The comment that the person holds and those that they could take: all, or at least `most`."""
    given = _parameters(member, queue, timezone.now()) | {"most": most * len(LABELLERS)}
    with connection.cursor() as cursor:
        cursor.execute(LATEST, given)
        found = {comment_id for *_, comment_id, unanswered in cursor.fetchall() if unanswered}
        if (also := _condition(member, queue, team)) is not None:
            cursor.execute(ANY[connection.vendor].format(also=also), given)
            found.update(comment_id for [comment_id] in cursor.fetchall())
    return found


def renew(*, member: Membership, task: Task) -> None:
    with connection.cursor() as cursor:
        cursor.execute(RENEW, {**_parameters(member, task.queue, timezone.now()), "id": task.pk})


def _parameters(member: Membership, queue: str, now: datetime) -> dict[str, Any]:
    stamp = connection.ops.adapt_datetimefield_value
    ids = {"user": member.user_id, "project": member.project_id, "queue": str(queue)}
    return {**ids, "now": stamp(now), "until": stamp(now + member.project.lease)}


def _claim(member: Membership, queue: Queue) -> int | None:
    also = _condition(member, queue, _locked_team(member, queue))
    now = timezone.now()
    given = _parameters(member, queue, now)
    with connection.cursor() as cursor:
        cursor.execute(LATEST, given)
        given["id"], given["pull"], _, unanswered = cursor.fetchone() or (None, None, None, False)
        if unanswered:
            cursor.execute(RENEW, given)
            if not cursor.rowcount:
                raise Overtaken
            return int(given["id"])
        if also is None:
            return None

        for query in (SAME_PULL, OLDEST):
            cursor.execute(query.format(also=also), given)
            if row := cursor.fetchone():
                break
        if not row and (task := next(deferrals.returning(member, queue, now), None)):
            row = task.id, task.assignee_id
        if not row:
            return None
        task_id, previous = row
        cursor.execute(TAKE, {**given, "id": task_id})
        if not cursor.rowcount:
            raise Overtaken
    if previous not in (None, member.user_id):
        LostLease.objects.create(task_id=task_id, user_id=previous, why=LostLease.Why.TAKEN)
    return int(task_id)


@prepared
def _locked_members(project_id: int, only_user_id: int | None) -> QuerySet[Membership]:
    rows = Membership.objects.select_for_update(no_key=True).filter(project=project_id).order_by("id")
    return rows if only_user_id is None else rows.filter(user=only_user_id)


def _locked_team(member: Membership, queue: Queue) -> Team:
    """The lock puts in turn a person's parallel requests, and those of people who could strand a comment."""
    could_strand = queue == Queue.LABELING and member.can(Role.ARBITRATOR)
    return Team(_locked_members(member.project_id, None if could_strand else member.user_id))


def _condition(member: Membership, queue: Queue, team: Team) -> str | None:
    """`Team.able` as SQL to add to `FOR_ME`, or None if the person may take no task at all."""
    if member.user_id not in team.able(queue, set()):
        return None
    return "".join(
        LEAVES_A_JUDGE.format(count=len(others), others=", ".join(map(str, others)))
        for others in team.fellow_judges(member.user_id)
        if queue == Queue.LABELING and len(others) < len(LABELLERS)
    )
