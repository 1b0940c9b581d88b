"""The page on which all three stages are worked: a shell, and a card for each task."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from annotation.language import tr
from annotation.projects.access import project_page, require
from annotation.projects.models import Membership, Role
from annotation.projects.pages.query import number
from annotation.vocabulary import FIX_SIZE_NAMES, MEANINGS, SEVERITIES
from annotation.workflow import claiming, hooks, presenting, rounds, threads, waiting
from annotation.workflow.models import OPEN, Queue, Task, labelled_by
from annotation.workflow.ownership import changeable, changeable_before, open_task
from annotation.workflow.pages import reading

ANSWER_FORM = {"meanings": MEANINGS, "severities": SEVERITIES, "fix_sizes": FIX_SIZE_NAMES}
RECENT = 20


@project_page()
def work(request: HttpRequest, member: Membership, queue: Queue) -> HttpResponse:
    require(member, queue.role)
    here = member.project.slug, queue
    context = {
        "queue": queue,
        "title": queue.label,
        "next_url": reverse("next-card", args=here),
        "recent_url": queue != Queue.ARBITRATION and reverse("recent-answers", args=here),
    }
    return render(request, "work/shell.html", ANSWER_FORM | context)


@project_page()
def recent(request: HttpRequest, member: Membership, queue: Queue) -> HttpResponse:
    require(member, queue.role)
    answers = presenting.own_answers(changeable(member, queue)[:RECENT], member.project_id)
    return render(request, "work/recent.html", {"answers": answers})


@project_page()
@require_POST
def next_card(request: HttpRequest, member: Membership, queue: Queue) -> HttpResponse:
    """Leases a task. `after` names the one just answered, which may have ended a spot check."""
    verdict = _verdict(member, number(request, "after")) if queue == Queue.SPOT_CHECK else None
    if task_id := claiming.next_task(member=member, queue=queue):
        return _card(request, member, presenting.load(task_id), verdict)
    title, detail = waiting.why_nothing(member, queue)
    previous = changeable(member, queue).values_list("id", flat=True).first()
    context = {"title": title, "detail": detail, "previous": previous, "verdict": verdict}
    return render(request, "work/nothing.html", context | {"barrier": hooks.barrier(member, queue)})


def _verdict(member: Membership, task_id: int | None) -> dict[str, str] | None:
    task = Task.objects.filter(pk=task_id or 0, project=member.project_id, assignee=member.user).first()
    if not (task and (verdict := task.batch.verdicts.filter(round=task.round).first())):
        return None
    facts = {"batch": task.batch.number, "matches": verdict.matches, "checked": verdict.checked}
    if verdict.accepted:
        return {
            "text": tr("Batch {batch} is accepted: {matches} of {checked} matched.", **facts),
            "tone": "good",
        }
    return {"text": tr("Batch {batch} is rejected: {matches} of {checked} matched.", **facts), "tone": "warn"}


@project_page()
def card(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    return _card(request, *open_task(member.user, pk))


def _card(
    request: HttpRequest, member: Membership, task: Task, verdict: dict[str, str] | None = None
) -> HttpResponse:
    previous, slug = changeable_before(task), member.project.slug
    context = {
        "task": presenting.for_assignee(task),
        "pane": reading.pane(task.comment),
        "urls": {
            "card": reverse("card", args=[slug, task.pk]),
            "previous": reverse("card", args=[slug, previous]) if previous else "",
            "api": reverse("api-task", args=[task.pk]),
        },
        "verdict": verdict,
        "review": _own_checks(member, task),
    }
    return render(request, "work/card.html", context)


def _own_checks(member: Membership, task: Task) -> dict[str, Any] | None:
    """Before the answer that may end a spot check, the checker's other answers."""
    if task.queue != Queue.SPOT_CHECK or task.label:
        return None
    others = rounds.tasks(task.batch, Queue.SPOT_CHECK).exclude(pk=task.pk)
    free = Q(held_until=None) | Q(held_until__lte=timezone.now())
    if others.exclude(labelled_by(member.user_id)).filter(OPEN, free).exists():
        return None
    mine = others.filter(assignee=member.user, label__isnull=False).order_by("leased_at")
    return {"answers": presenting.own_answers(mine, task.project_id)}


@project_page()
def diff(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    return reading.diff_response(request, threads.readable_task(member.user, pk).comment)


@project_page(Role.ANNOTATOR)
def disputes(request: HttpRequest, member: Membership) -> HttpResponse:
    """One dispute at a time: the one asked for, else the most pressing."""
    pressing = [task.pk for task in threads.awaiting_reply(member)]
    mine = threads.open_disputes(member)
    ids = list(dict.fromkeys([*pressing, *mine.values_list("id", flat=True)]))
    at = ids.index(wanted) if (wanted := number(request, "id")) in ids else 0
    context: dict[str, Any] = {"meanings": MEANINGS}
    if ids and (task := mine.filter(pk=ids[at]).first()):
        context |= {
            "task": presenting.for_party(task, member.user_id),
            "pane": reading.pane(task.comment),
            "awaited": task.pk in pressing,
            "at": at + 1,
            "count": len(ids),
            "following": ids[(at + 1) % len(ids)],
        }
    return render(request, "work/disputes.html", context)
