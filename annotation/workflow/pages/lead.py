"""A lead's pages: batches, exclusions and the history."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from annotation.projects.pages.query import number as query_number
from annotation.projects.pages.query import text
from annotation.workflow import batches, exclusion, history, overview, presenting
from annotation.workflow.models import Batch
from annotation.workflow.wording import Wording

EVENTS_A_PAGE = 100


@project_page(Role.LEAD)
def batch_list(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    page = Paginator(overview.most_urgent_first(project), 25).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "states": overview.states(project, page),
        "unqueued": batches.unqueued(project).count(),
        "leases": overview.held(project),
        "quality": overview.quality(project),
    }
    return render(request, "workflow/batches.html", context)


@project_page(Role.LEAD)
def batch(request: HttpRequest, member: Membership, number: int) -> HttpResponse:
    [state] = overview.states(member.project, [get_object_or_404(member.project.batches, number=number)])
    context = {
        "state": state,
        "batch": state.batch,
        "under_way": state.batch.stage not in Batch.ENDED,
        "samples": history.samples(member, state.batch),
    }
    return render(request, "workflow/batch.html", context)


@project_page(Role.LEAD)
def exclusions(request: HttpRequest, member: Membership) -> HttpResponse:
    project, pattern = member.project, text(request, "pattern")
    listed = exclusion.matching(project, pattern) if pattern else exclusion.excluded(project)
    page = Paginator(listed, 50).get_page(request.GET.get("page"))
    context = {
        "pattern": pattern,
        "page": page,
        "messages": exclusion.described(project, list(page)),
        "flags": exclusion.described(project, exclusion.flagged(project)[:50]),
    }
    return render(request, "workflow/exclusions.html", context)


@project_page(Role.LEAD)
def history_list(request: HttpRequest, member: Membership) -> HttpResponse:
    found = history.events(member, query_number(request, "batch"))
    if before := query_number(request, "before"):
        found = found.filter(id__lt=before)
    events = history.masked(member.project, list(found[:EVENTS_A_PAGE]))
    names = presenting.reviewer_names(member.project_id)
    comments = member.project.comments.in_bulk({event.comment_id for event in events} - {None})
    texts = {pk: presenting.anonymous(comment, names)["text"] for pk, comment in comments.items()}
    wording = Wording()
    context = {
        "rows": [(event, wording.facts(event.detail), texts.get(event.comment_id)) for event in events],
        "batch": query_number(request, "batch"),
        "older": events[-1].pk if len(events) == EVENTS_A_PAGE else None,
    }
    return render(request, "workflow/history.html", context)
