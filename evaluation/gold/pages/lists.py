"""The gold set's PRs and its verification queue."""

from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from annotation.language import mark, tr
from annotation.projects.access import project_page
from annotation.projects.models import Job, Membership, Role
from annotation.projects.pages.query import number, text
from annotation.projects.projects import SCORE
from evaluation.gold import pulls, verification
from evaluation.gold.completeness import lacks_in_words
from evaluation.gold.index import State

TABS = {
    "all": mark("All"),
    "unconfirmed": mark("With unconfirmed links"),
    "incomplete": mark("Incomplete"),
    "retired": mark("Retired"),
}
# For each state of a defect: its tab, and what an empty list says of all defects and of the sample.
STATES = {
    "unverified": (
        mark("Unverified"),
        mark("No defect is unverified."),
        mark("No defect of the sample is unverified."),
    ),
    "verified": (
        mark("Verified"),
        mark("No defect is verified."),
        mark("No defect of the sample is verified."),
    ),
    "withdrawn": (
        mark("Withdrawn"),
        mark("No defect is withdrawn."),
        mark("No defect of the sample is withdrawn."),
    ),
}


@project_page(Role.VIEWER)
def pull_list(request: HttpRequest, member: Membership) -> HttpResponse:
    project, search = member.project, text(request, "search")
    show = show if (show := text(request, "show")) in TABS else "all"
    pages, counts = Paginator(pulls.listed(project, show, search), 50), pulls.counts(project)
    if not search:
        pages.count = counts[show]
    page = pages.get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": [(pull, lacks_in_words(pull)) for pull in page],
        "show": show,
        "search": search,
        "counts": counts,
        "tabs": [(name, tr(words), counts[name]) for name, words in TABS.items()],
        "job": _scoring(member),
    }
    return render(request, "gold/pulls.html", context)


@project_page(Role.VIEWER)
def next_pull(request: HttpRequest, member: Membership) -> HttpResponse:
    slug, pk = member.project.slug, pulls.next_unconfirmed(member.project, number(request, "after") or 0)
    return redirect("pull", slug, pk) if pk else redirect(f"{reverse('pulls', args=[slug])}?show=unconfirmed")


@project_page(Role.VIEWER)
def queue(request: HttpRequest, member: Membership) -> HttpResponse:
    project, sample = member.project, text(request, "scope") == "sample"
    state = state if (state := text(request, "state")) in State.values else State.UNVERIFIED.value
    whole, drawn = verification.shares(project), verification.shares(project, sample=True)
    pages = Paginator(verification.queue(project, sample=sample, state=state), 50)
    pages.count = getattr(drawn if sample else whole, state)
    context = {
        "page": pages.get_page(request.GET.get("page")),
        "scope": "sample" if sample else "all",
        "state": state,
        "tabs": [
            (name, getattr(drawn if sample else whole, name), tr(words))
            for name, (words, *_) in STATES.items()
        ],
        "if_empty": tr(STATES[state][1 + sample]),
        "whole": whole,
        "drawn": drawn,
        "largest": min(verification.LARGEST_SAMPLE, whole.defects),
        "suggested": min(30, whole.defects),
        "job": _scoring(member),
    }
    return render(request, "gold/verification.html", context)


@project_page(Role.VIEWER)
def next_defect(request: HttpRequest, member: Membership) -> HttpResponse:
    slug, scope = member.project.slug, "sample" if text(request, "scope") == "sample" else "all"
    if defect := verification.queue(member.project, sample=scope == "sample", state=State.UNVERIFIED).first():
        query = urlencode({"defect": defect.defect_id, "verify": scope})
        return redirect(f"{reverse('pull', args=[slug, defect.pull_id])}?{query}")
    return redirect(f"{reverse('verification', args=[slug])}?scope={scope}")


def _scoring(member: Membership) -> Job | None:
    """The job that the index waits for."""
    return member.project.jobs.filter(name=SCORE, state__in=Job.UNFINISHED).order_by("id").first()
