"""Reading, editing and comparing the guideline."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from annotation.guideline import readings, versions
from annotation.guideline.differences import differences
from annotation.projects.access import project_page
from annotation.projects.models import Membership, Project, Role
from annotation.projects.pages import query


def _changes(project: Project, since: int, until: int) -> dict[str, Any]:
    before, after = (versions.version(project, number).text for number in (since, until))
    between = project.guideline_versions.filter(number__gt=since, number__lte=until)
    notes = between.defer("text").order_by("number")
    return {"since": since, "until": until, "notes": notes, "sections": differences(before, after)}


def _news(member: Membership) -> dict[str, Any]:
    known, current = readings.known_version(member), member.project.guideline_version
    return _changes(member.project, known, current) if known < current else {}


@project_page()
def guideline(request: HttpRequest, member: Membership) -> HttpResponse:
    return render(request, "guideline/text.html", _news(member))


@project_page()
def news(request: HttpRequest, member: Membership) -> HttpResponse:
    """For the work page: the current text, and what in it is new to this person."""
    return render(request, "guideline/news.html", _news(member))


@project_page()
def history(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    chosen = versions.version(project, query.number(request, "version") or project.guideline_version)
    context = {"versions": versions.history(project), "chosen": chosen}
    if chosen.number > 1:
        since = min(query.number(request, "since") or chosen.number, chosen.number - 1)
        context |= _changes(project, since, chosen.number)
    return render(request, "guideline/history.html", context)


@project_page(Role.LEAD)
def edit(request: HttpRequest, member: Membership) -> HttpResponse:
    context = {"text": versions.current_text(member.project), "most": versions.MAX_LENGTH}
    return render(request, "guideline/edit.html", context)


@project_page(Role.LEAD)
@require_POST
def preview(request: HttpRequest, member: Membership) -> HttpResponse:
    text = request.POST.get("text", "").replace("\r\n", "\n").strip()[: versions.MAX_LENGTH]
    text = "\n".join(text.split("\n")[: versions.MAX_LINES])
    base = versions.version(member.project, query.number(request, "base") or member.project.guideline_version)
    return render(request, "guideline/preview.html", {"text": text, "sections": differences(base.text, text)})
