from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from evaluation.reports import queries
from evaluation.reports.listing import Listing
from evaluation.reports.pages.criteria import described, subtotals
from evaluation.reports.pages.frame import Row, addresses, report_page
from evaluation.reports.reading import Board
from evaluation.scoring.phrases import counted
from evaluation.scoring.report import html
from evaluation.scoring.report.pairs import side_by_side

A_PAGE = 25
NOUNS = {"comments": "comment", "defects": "defect", "prs": "pull request"}


@project_page(Role.VIEWER)
def leaderboard(request: HttpRequest, member: Membership) -> HttpResponse:
    def contents(board: Board, query: Row) -> Row:
        return {"body": html.render("board", board.report, addresses(board))}

    return report_page(request, member.project, "leaderboard", queries.FilterSerializer, contents)


@project_page(Role.VIEWER)
def reviewer(request: HttpRequest, member: Membership) -> HttpResponse:
    def contents(board: Board, query: Row) -> Row:
        name = board.run(query.get("reviewer"))["name"]
        return {
            "name": name,
            "body": _section(request, "reviewer", board, query, {"reviewer": name}, name=name),
        }

    return report_page(request, member.project, "reviewer", queries.ReviewerSerializer, contents)


@project_page(Role.VIEWER)
def compare(request: HttpRequest, member: Membership) -> HttpResponse:
    def contents(board: Board, query: Row) -> Row:
        a, b = (run["name"] for run in board.pair(query.get("a"), query.get("b")))
        pair, who = side_by_side(board.report, board.table("defects"), a, b), {"a": a, "b": b}
        return who | {"body": _section(request, "pair", board, query, who, pair=pair, whole_pair=True)}

    return report_page(request, member.project, "compare", queries.PairSerializer, contents, "defects")


@project_page(Role.VIEWER)
def behind(request: HttpRequest, member: Membership, kind: str) -> HttpResponse:
    def contents(board: Board, query: Row) -> Row:
        listing: Any = Listing(board, kind, query)
        number = format_html('<span id="count">{}</span>', f"{len(listing):,}")
        return {
            "kind": kind,
            "heading": mark_safe(counted(len(listing), NOUNS[kind], number)),
            "page": Paginator(listing, A_PAGE).get_page(request.GET.get("page")),
            "criteria": described(listing.criteria),
            "subtotals": subtotals(listing, addresses(board)),
        }

    return report_page(request, member.project, "behind", queries.LISTS[kind], contents, kind)


def _section(request: HttpRequest, section: str, board: Board, query: Row, who: Row, **context: Any) -> str:
    """One or two reviewers' section, with the form for CER's times and links to the PRs that it quotes."""
    profiles = [board.profiles[name] for name in who.values() if name in board.profiles]
    quoted = [profile[key] for profile in profiles for key in ("worst_false", "worst_floods")]
    if "pair" in context:
        quoted += (share["severest"] for share in context["pair"]["overlap"].values())
    times = {name: query[name] for name in queries.TIMES if name in query}
    fields = {
        "hidden": board.selection.parameters | who,
        "times": times,
        "settings": board.report["settings"],
    }
    return html.render(
        section,
        board.report,
        addresses(board, (item["pr_id"] for items in quoted for item in items)),
        profiles=board.profiles,
        times=times,
        form=render_to_string("reports/times.html", fields, request),
        **context,
    )
