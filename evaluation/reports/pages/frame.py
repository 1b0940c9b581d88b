"""What every report page has: its query, the filters, the downloads, and word of a newer leaderboard."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from annotation.projects.api.base import Form
from annotation.projects.models import Project
from evaluation.gold.releases import newest_first
from evaluation.reports.listing import pull_ids
from evaluation.reports.reading import Board, latest
from evaluation.reports.selection import Selection
from evaluation.scoring.phrases import group_name, sentences
from evaluation.scoring.report import html
from evaluation.scoring.report.behind import BEHIND
from evaluation.scoring.report.files import FORMATS

Row = dict[str, Any]
Contents = Callable[[Board, Row], Row]  # a page's own context, from its leaderboard and query


def addresses(board: Board, pr_ids: Iterable[str] = ()) -> html.Address:
    """Links keep the page's filters. Those to a PR's page work for `pr_ids`."""
    slug, pulls, kept = board.project.slug, pull_ids(board.project, pr_ids), board.selection.parameters
    unlisted = {run["name"] for run in board.report["runs"] if run.get("in_progress")}

    @cache
    def path(page: str) -> str:
        return reverse("leaderboard" if page == "board" else f"report-{page}", args=[slug])

    def address(page: str, parameters: Row) -> str | None:
        if page in BEHIND and parameters.get("reviewer") in unlisted:
            return None
        if page != "pull":
            return _with_query(path(page), kept | parameters)
        pk = pulls.get(parameters["pr_id"])
        return (
            _with_query(reverse("pull", args=[slug, pk]), {"defect": parameters.get("defect")})
            if pk
            else None
        )

    return address


def _with_query(path: str, parameters: Row) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value is not None})
    return f"{path}?{query}" if query else path


def report_page(
    request: HttpRequest, project: Project, template: str, form: type[Form], contents: Contents, *tables: str
) -> HttpResponse:
    query = _sensible(request, form)
    selection = Selection.among(query)
    context: Row = {}
    try:
        board = latest(project, selection, *tables)
        if request.headers.get("X-Shown") == state_of(board):
            return HttpResponse(status=204)  # the poll leaves the page alone, with any open menu
        if board.report["prs"]:
            address = addresses(board)
            context = {part: html.render(part, board.report, address) for part in ("scope", "notes")}
            context |= contents(board, query)
    except ValidationError as error:
        board, context = latest(project, selection.unfiltered), {"refused": sentences(error.messages)}
    context |= {
        "board": board,
        "state": state_of(board),
        "slug": project.slug,
        "selection": selection,
        "back": _with_query(reverse("leaderboard", args=[project.slug]), selection.parameters),
        "query": query,
        "kept": {name: value for name, value in query.items() if name not in Selection.__match_args__},
        "releases": newest_first(project).only("name"),
        "any_partial": selection.common_prs
        or any(run["partial"] and not run.get("in_progress") for run in board.report["runs"]),
        "formats": FORMATS,
        "categories": {name: group_name(name) for name in board.choices["categories"]},
    }
    return render(request, f"reports/{template}.html", context, status=400 if "refused" in context else 200)


def _sensible(request: HttpRequest, form: type[Form]) -> Row:
    """As on other pages, what makes no sense in the query string is ignored."""
    given = {name: value for name, value in request.GET.items() if value}
    checked = form(data=given)
    if not checked.is_valid():
        checked = form(data={name: value for name, value in given.items() if name not in checked.errors})
        checked.is_valid()
    return dict(checked.validated_data)


def state_of(board: Board) -> str:
    job = board.job
    trouble = job and ("failed" if job.error else "no-worker" if job.waiting_for_worker else "pending")
    return f"{board.stored.revision if board.stored else 'none'}-{trouble or 'done'}"
