from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.agreement import cases, figures
from annotation.agreement.chart import chart
from annotation.agreement.models import Tally
from annotation.language import tr
from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from annotation.projects.pages.query import number, text
from annotation.vocabulary import LABELS
from annotation.workflow.pages import reading

MOST_PAIRS = 100
SHADES = 4


@project_page(Role.ARBITRATOR)
def agreement(request: HttpRequest, member: Membership) -> HttpResponse:
    version, again = number(request, "version"), bool(number(request, "again"))
    team = figures.of_team(member, version, again)
    series = {"again": 1} if again else {}
    under = series | ({"version": version} if version else {})
    cells = {
        tuple(cell["labels"]): {"n": cell["n"], "query": urlencode({"labels": cell["labels"], **under})}
        for cell in team["matrix"]
    }
    context = {
        "team": team,
        "version": version,
        "again": again,
        "has_again": Tally.objects.filter(project=member.project_id, again=True).exists(),
        "matrix": _matrix(cells),
        "pairs": team["pairs"][:MOST_PAIRS],
        "by_batch": team["batches"] and chart([_batch_point(point, series) for point in team["batches"]]),
        "by_version": team["versions"]
        and chart([_version_point(point, series) for point in team["versions"]]),
    }
    return render(request, "agreement/team.html", context)


def _batch_point(point: dict[str, Any], series: dict[str, int]) -> dict[str, Any]:
    span = {"first": point["first"], "last": point["last"]}
    one = point["first"] == point["last"]
    name = tr("Batch {number}", number=point["first"]) if one else tr("Batches {first} to {last}", **span)
    return point | {"caption": point["first"], "name": name, "query": urlencode(span | series)}


def _version_point(point: dict[str, Any], series: dict[str, int]) -> dict[str, Any]:
    version = point["version"]
    name = tr("Guideline version {version}", version=version)
    return point | {"caption": f"v{version}", "name": name, "query": urlencode({"version": version} | series)}


def _matrix(cells: dict[tuple[str, ...], dict[str, Any]]) -> dict[str, Any]:
    """Rows for `agreement/matrix.html`. The commoner a difference, the darker its cell."""
    most = max((cell["n"] for (a, b), cell in cells.items() if a != b), default=0) or 1
    shaded = {key: cell | {"shade": -(-SHADES * cell["n"] // most)} for key, cell in cells.items()}
    return {a: [(b, shaded.get((a, b))) for b in LABELS] for a in LABELS}


def _labels(request: HttpRequest, name: str) -> str:
    return "".join(label for label in LABELS if label in text(request, name).upper())


@project_page(Role.ARBITRATOR)
def differences(request: HttpRequest, member: Membership) -> HttpResponse:
    labels = _labels(request, "labels")
    wanted: dict[str, Any] = {name: number(request, name) for name in ("version", "first", "last", "before")}
    wanted["again"] = bool(number(request, "again"))
    context = {"found": cases.of_team(member, labels=labels, **wanted), "labels": labels, **wanted}
    return render(request, "agreement/differences.html", context)


@project_page(Role.ANNOTATOR)
def my_results(request: HttpRequest, member: Membership) -> HttpResponse:
    mine = figures.of_annotator(member)
    counted = {(cell["label"], cell["final"]): cell["n"] for cell in mine["matrix"]}
    cells: dict[tuple[str, ...], dict[str, Any]] = {
        (a, b): {"n": counted.get((a, b), 0), "query": f"label={a}&final={b}#cases"}
        for a in LABELS
        for b in LABELS
    }
    wanted = {name: _labels(request, name)[:1] for name in ("label", "final")}
    found = cases.against(member, before=number(request, "before"), **wanted)
    context = {"mine": mine, "matrix": _matrix(cells), "found": found, **wanted}
    return render(request, "agreement/mine.html", context)


@project_page()
def case(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    found = cases.one(member, pk)
    context = {"case": cases.in_full(member, found), "pane": reading.pane(found.comment)}
    return render(request, "agreement/case.html", context)


@project_page()
def case_diff(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    return reading.diff_response(request, cases.one(member, pk).comment)
