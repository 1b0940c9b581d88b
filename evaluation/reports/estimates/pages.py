from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from evaluation.reports.estimates.matcher import matcher_state
from evaluation.reports.estimates.overview import overview
from evaluation.reports.estimates.record import Record
from evaluation.reports.pages.frame import state_of
from evaluation.reports.reading import latest


@project_page(Role.VIEWER)
def estimates(request: HttpRequest, member: Membership) -> HttpResponse:
    board = latest(member.project)
    if request.headers.get("X-Shown") == state_of(board):
        return HttpResponse(status=204)
    context = overview(board, member)
    sendable = [run["to_send"] for run in context["runs"] if run["to_send"]]
    doubtful = [count for counts in sendable if (count := counts["uncertain"] + counts["maybe_new"])]
    context |= {
        "board": board,
        "choice": matcher_state(member.project) if member.can(Role.LEAD) else None,
        "failed": (Record.current(member.project) or Record()).failed,
        "listed_only": all(run.get("in_progress") for run in board.report["runs"]),
        "state": state_of(board),
        "slug": member.project.slug,
        "together": sum(doubtful) if len(doubtful) > 1 else 0,
        "uncertain": sum(counts["uncertain"] for counts in sendable),
    }
    return render(request, "reports/estimates.html", context)
