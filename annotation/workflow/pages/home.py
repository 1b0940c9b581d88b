"""What each person should do next."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from annotation.projects import accounts
from annotation.projects.access import project_page, signed_in
from annotation.projects.models import Membership, Role
from annotation.workflow import batches, exclusion, overview, threads, waiting
from annotation.workflow.models import Batch, Queue
from annotation.workflow.team import Team


def _memberships(request: HttpRequest) -> list[Membership]:
    return list(
        signed_in(request).memberships.filter(active=True).select_related("project").order_by("project__name")
    )


def _queues(member: Membership, team: Team) -> list[dict[str, Any]]:
    counts = {queue: waiting.count(member, queue, team) for queue in Queue if member.can(queue.role)}
    return [{"queue": queue, "count": n, "more": n == waiting.MOST_COUNTED} for queue, n in counts.items()]


def start(request: HttpRequest) -> HttpResponseBase:
    members = _memberships(request)
    return redirect("project", members[0].project.slug) if len(members) == 1 else projects(request)


def projects(request: HttpRequest) -> HttpResponse:
    context = {
        "rows": [(member, _queues(member, Team.of(member.project_id))) for member in _memberships(request)],
        "may_create": accounts.may_create_projects(signed_in(request)),
        "first_run": accounts.is_first_run(),
    }
    return render(request, "projects/list.html", context)


@project_page()
def project(request: HttpRequest, member: Membership) -> HttpResponse:
    team = Team.of(member.project_id)
    context: dict[str, Any] = {"queues": _queues(member, team)}
    for row in context["queues"]:
        row["why"] = None if row["count"] else waiting.why_nothing(member, row["queue"])
    context["first"] = next((row["queue"] for row in context["queues"] if row["count"]), None)
    if member.can(Role.ANNOTATOR):
        context["disputes"] = threads.open_disputes(member).count()
        context["asked"] = len(threads.awaiting_reply(member))
    if member.can(Role.LEAD):
        under_way = overview.most_urgent_first(member.project).exclude(stage__in=Batch.ENDED)[:25]
        context["lead"] = {
            "has_comments": member.project.comments.exists(),
            "has_team": team.can_finish(Queue.LABELING, set(), member.project.slots),
            "has_batches": member.project.batches.exists(),
            "unqueued": batches.unqueued(member.project).count(),
            "flags": len(exclusion.flagged(member.project)),
            "states": overview.states(member.project, under_way),
        }
    return render(request, "projects/home.html", context)
