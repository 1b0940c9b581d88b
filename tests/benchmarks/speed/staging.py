"""Sets the scene from inside the product. Nothing here is timed."""

import random
from collections import defaultdict
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from annotation.projects import members
from annotation.projects.db import bulk
from annotation.projects.models import Event, Project
from annotation.workflow import rounds, stages
from annotation.workflow.models import OPEN, Queue, Task
from tests.cast import Person

MOST_BATCHES = 950  # that are worked through; each takes a moment
ANSWER = (
    "assignee_id",
    "leased_at",
    "closed_at",
    "label",
    "severity",
    "fix_size",
    "reason",
    "guideline_version",
)


def person(username, *roles):
    """A member of every project."""
    for project in Project.objects.order_by("id"):
        member = members.add_member(project=project, username=username, roles=roles, by=None)
    return Person(member)


def _answer_all(batch, queue, who, label):
    now, rows, events = timezone.now(), [], []
    for task in rounds.tasks(batch, queue).filter(OPEN):
        user, given = who(task).user, label(task)
        grades = ("high", "S") if given == "P" else (None, None)
        rows.append((user.pk, now - timedelta(seconds=40), now, given, *grades, "", 1, task.pk))
        place = {"batch": batch.number, "round": 1, "comment_id": task.comment_id}
        events.append(Event(project=batch.project, actor=user, action="labelled", sealed=True, **place))
    bulk.update(Task, ANSWER, rows)
    Event.objects.bulk_create(events)
    stages.advance(batch)


def work_through(project, lead, annotators):
    """Take 95% of the batches to acceptance, 1% to the spot check and 1% to arbitration."""
    rng, batches = random.Random(0), list(project.batches.order_by("number"))
    truth = defaultdict(lambda: rng.choice("PPHSSSSDFF"))

    def carefully(task):
        return truth[task.comment_id]

    def hastily(task):
        return rng.choice("HSF") if rng.random() < 0.15 else carefully(task)

    done = min(len(batches) * 95 // 100, MOST_BATCHES)
    step = max(1, done // 95)
    for place, batch in enumerate(batches[: done + 2 * step]):
        pair = rng.sample(annotators, 2)
        with transaction.atomic():
            _answer_all(batch, Queue.LABELING, lambda task, pair=pair: pair[task.slot], hastily)
            if place < done + step:
                _answer_all(batch, Queue.ARBITRATION, lambda _: lead, carefully)
            if place < done:
                settled = rounds.settled(batch)
                _answer_all(
                    batch, Queue.SPOT_CHECK, lambda _: lead, lambda t, s=settled: s[t.comment_id].label
                )


def settle():
    """What PostgreSQL would soon do by itself, and might otherwise do in the middle of a measurement."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
