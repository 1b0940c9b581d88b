"""What each person should do next."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from annotation.projects import accounts
from annotation.projects.access import project_page, signed_in
from annotation.projects.models import Membership, Role
from annotation.workflow import hooks, overview, todo, waiting
from annotation.workflow.models import Batch, Queue
from annotation.workflow.team import Team


def start(request: HttpRequest) -> HttpResponseBase:
    members = todo.memberships(signed_in(request))
    return redirect("project", members[0].project.slug) if len(members) == 1 else projects(request)


def projects(request: HttpRequest) -> HttpResponse:
    rows = [
        (member, map(Role, member.roles), hooks.barrier(member, Queue.LABELING), todo.items(member))
        for member in todo.memberships(signed_in(request))
    ]
    context = {
        "rows": sorted(rows, key=lambda row: not any(row[2:])),  # first those with something to do
        "may_create": accounts.may_create_projects(signed_in(request)),
        "first_run": accounts.is_first_run(),
    }
    return render(request, "projects/list.html", context)


@project_page()
def project(request: HttpRequest, member: Membership) -> HttpResponse:
    project, team = member.project, Team.of(member.project_id)
    items, barrier = todo.items(member, team), hooks.barrier(member, Queue.LABELING)
    busy = {item.what for item in items} | ({Queue.LABELING} if barrier else set())
    idle = [queue for queue in Queue if member.can(queue.role) and queue not in busy]
    context: dict[str, Any] = {"barrier": barrier}
    if member.can(Role.LEAD) and not project.batches.exists():
        items, idle = [], []
        context["steps"] = {
            "has_comments": project.comments.exists(),
            "has_team": team.can_finish(Queue.LABELING, set(), project.slots),
        }
    elif member.can(Role.LEAD):
        under_way = overview.most_urgent_first(project).exclude(stage__in=Batch.ENDED)
        context["states"] = overview.states(project, under_way[:10])
    context |= {"items": items, "idle": [(queue, *waiting.why_nothing(member, queue)) for queue in idle]}
    return render(request, "projects/home.html", context)
