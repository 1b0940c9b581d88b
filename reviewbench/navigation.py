"""A project's navigation bar."""

from typing import Any, NamedTuple

from django import template
from django.http import HttpRequest
from django.urls import reverse

from annotation.language import mark, tr
from annotation.projects.models import Membership, Role

register = template.Library()


class Tab(NamedTuple):
    title: str
    role: Role | None  # None for every member
    page: tuple[str, ...]  # the URL's name, and its arguments after the slug
    also: tuple[str, ...] = ()  # other paths in the project that belong to it


TABS = (
    Tab(mark("Label"), Role.ANNOTATOR, ("work", "labeling"), ("practice",)),
    Tab(mark("My disputes"), Role.ANNOTATOR, ("disputes",)),
    Tab(mark("My results"), Role.ANNOTATOR, ("my-results",)),
    Tab(mark("Arbitrate"), Role.ARBITRATOR, ("work", "arbitration")),
    Tab(mark("Spot-check"), Role.LEAD, ("work", "spot-check")),
    Tab(mark("Leaderboard"), Role.VIEWER, ("leaderboard",)),
    Tab(mark("Gold set"), Role.VIEWER, ("pulls",), ("verification", "releases")),
    Tab(mark("Agreement"), Role.ARBITRATOR, ("agreement",)),
    Tab(mark("Guideline"), None, ("guideline",)),
    Tab(mark("Batches"), Role.LEAD, ("batches",)),
    Tab(
        mark("Data"),
        Role.LEAD,
        ("data",),
        ("imports", "exclusions", "forge", "model", "redaction", "clone", "fixes", "second-look"),
    ),
    Tab(mark("People"), Role.LEAD, ("people",)),
    Tab(mark("History"), Role.LEAD, ("history",)),
    Tab(mark("Settings"), Role.LEAD, ("settings",)),
)


@register.inclusion_tag("projects/nav.html")
def navigation(request: HttpRequest, member: Membership) -> dict[str, Any]:
    slug = member.project.slug
    home = reverse("project", args=[slug])
    tabs = []
    for tab in (tab for tab in TABS if not tab.role or member.can(tab.role)):
        url = reverse(tab.page[0], args=[slug, *tab.page[1:]])
        tabs.append((tr(tab.title), url, request.path.startswith((url, *(home + path for path in tab.also)))))
    return {"name": member.project.name, "home": home, "at_home": request.path == home, "tabs": tabs}
