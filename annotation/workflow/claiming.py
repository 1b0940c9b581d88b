"""Handing out work. This is the hot path: its cost does not grow with the project."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.projects.access import require
from annotation.projects.db.prepared import prepared
from annotation.projects.models import Membership, Role
from annotation.workflow import deferrals
from annotation.workflow.models import LostLease, Queue, Task
from annotation.workflow.team import Team

TAKEN_OVER = "Your lease ran out and somebody else took this task, so your answer was not stored."

LATEST = """
    SELECT id, pull_id, closed_at IS NULL AND asked_at IS NULL FROM workflow_task
    WHERE assignee_id = %(user)s AND project_id = %(project)s AND queue = %(queue)s
    ORDER BY leased_at DESC LIMIT 1"""

FREE = "closed_at IS NULL AND (held_until IS NULL OR held_until <= %(now)s)"

FOR_ME = f"""
    t.queue = %(queue)s AND {FREE} AND %(user)s NOT IN (t.labeller_a, t.labeller_b)
    AND NOT EXISTS (
        SELECT 1 FROM workflow_deferral d
        WHERE d.task_id = t.id AND d.user_id = %(user)s AND d.until > %(now)s)
    {{also}}"""

# Where two people are the only leads, or the only arbitrators, they must not both label one comment.
NOT_BESIDE_PARTNER = """
    AND NOT EXISTS (
        SELECT 1 FROM workflow_task s WHERE s.comment_id = t.comment_id AND s.batch_id = t.batch_id
        AND s.round = t.round AND s.queue = t.queue AND s.id <> t.id AND s.assignee_id IN ({}))"""

SAME_PULL = (
    f"SELECT id, assignee_id FROM workflow_task t WHERE pull_id = %(pull)s AND {FOR_ME} ORDER BY rank LIMIT 1"
)

# One look into the index for each possible first labeller. A single scan by rank would have to step over
# every slot that the asker's own answers left open, and so slow down whoever is furthest ahead.
OLDEST = f"""
    SELECT id, assignee_id FROM workflow_task WHERE id IN (
        SELECT (
            SELECT id FROM workflow_task t WHERE project_id = %(project)s AND labeller_a = labeller.user_id
            AND {FOR_ME} ORDER BY rank LIMIT 1)
        FROM (
            SELECT user_id FROM projects_membership WHERE project_id = %(project)s AND user_id <> %(user)s
            UNION ALL SELECT 0) labeller)
    ORDER BY rank LIMIT 1"""

RENEW = """
    UPDATE workflow_task SET held_until = %(until)s
    WHERE id = %(id)s AND assignee_id = %(user)s AND closed_at IS NULL AND asked_at IS NULL"""

TAKE = f"""
    UPDATE workflow_task
    SET assignee_id = %(user)s, leased_at = %(now)s, held_until = %(until)s, asked_at = NULL
    WHERE id = %(id)s AND {FREE}"""


class Candidate(NamedTuple):
    id: int
    assignee_id: int | None


class Overtaken(Exception):
    """Somebody changed the task between choosing it and taking it."""


def next_task(*, member: Membership, queue: Queue) -> int | None:
    """The id of the task that the person holds, else of one that is now leased to them, else None."""
    require(member, queue.role)
    while True:  # each lost race is somebody else's progress
        try:
            with transaction.atomic():
                return _claim(member, queue)
        except Overtaken:
            continue


def renew(*, member: Membership, task: Task) -> None:
    with connection.cursor() as cursor:
        cursor.execute(RENEW, {**_parameters(member, task.queue, timezone.now()), "id": task.pk})


def _parameters(member: Membership, queue: str, now: datetime) -> dict[str, Any]:
    stamp = connection.ops.adapt_datetimefield_value
    ids = {"user": member.user_id, "project": member.project_id, "queue": str(queue)}
    return {**ids, "now": stamp(now), "until": stamp(now + member.project.lease)}


def _claim(member: Membership, queue: Queue) -> int | None:
    partners = _lock_and_find_partners(member, queue)
    now = timezone.now()
    given = _parameters(member, queue, now)
    with connection.cursor() as cursor:
        cursor.execute(LATEST, given)
        given["id"], given["pull"], unanswered = cursor.fetchone() or (None, None, False)
        if unanswered:
            cursor.execute(RENEW, given)
            if not cursor.rowcount:
                raise Overtaken
            return int(given["id"])
        if partners is None:
            return None

        also = NOT_BESIDE_PARTNER.format(", ".join(map(str, partners))) if partners else ""
        for query in (SAME_PULL, OLDEST):
            cursor.execute(query.format(also=also), given)
            if row := cursor.fetchone():
                break
        if not row and (task := next(deferrals.returning(member, queue, now), None)):
            row = task.pk, task.assignee_id
        if not row:
            return None
        found = Candidate(*row)
        cursor.execute(TAKE, {**given, "id": found.id})
        if not cursor.rowcount:
            raise Overtaken
    if found.assignee_id not in (None, member.user_id):
        LostLease.objects.create(task_id=found.id, user_id=found.assignee_id, why=TAKEN_OVER)
    return found.id


@prepared
def _locked_members(project_id: int, only_user_id: int | None) -> QuerySet[Membership]:
    rows = Membership.objects.select_for_update(no_key=True).filter(project=project_id).order_by("id")
    return rows if only_user_id is None else rows.filter(user=only_user_id)


def _lock_and_find_partners(member: Membership, queue: Queue) -> set[int] | None:
    """Those beside whom the person may not label, or None if they may take no task at all.

    The lock puts in turn one person's parallel requests, and those of people who could strand a comment.
    """
    could_strand = queue == Queue.LABELING and member.can(Role.ARBITRATOR)
    team = Team(_locked_members(member.project_id, None if could_strand else member.user_id))
    if member.user_id not in team.having[queue.role] or (could_strand and not team.may_label(member.user_id)):
        return None
    judges = team.having[Role.ARBITRATOR] if could_strand else set()
    return {other for other in judges if not team.may_label(member.user_id, {other})}
