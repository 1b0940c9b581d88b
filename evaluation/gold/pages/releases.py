from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.language import trc
from annotation.projects.access import project_page
from annotation.projects.models import Job, Membership, Role
from annotation.projects.pages.query import text
from evaluation.gold import comparing, freezing, pulls, verification
from evaluation.gold.differences import KINDS
from evaluation.gold.facts import SETTINGS, in_words, setting_name, told
from evaluation.gold.releases import newest_first, release_settings


@project_page(Role.VIEWER)
def release_list(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    jobs = project.jobs.filter(name=freezing.FREEZE).order_by("-id")
    # Read before the releases: a job that ended in between would be neither shown nor waited for.
    unfinished = list(jobs.filter(state__in=Job.UNFINISHED))
    context = {
        "page": Paginator(newest_first(project), 25).get_page(request.GET.get("page")),
        "choices": newest_first(project).values_list("id", "name"),
        "jobs": unfinished,
        "last_job": jobs.first(),
        "counts": pulls.counts(project),
        "shares": verification.shares(project),
    }
    return render(request, "gold/releases.html", context)


@project_page(Role.VIEWER)
def release(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    found = get_object_or_404(member.project.releases, pk=pk)
    values = release_settings(found)
    settings = {setting_name(name): in_words(name, getattr(values, name)) for name in SETTINGS}
    return render(request, "gold/release.html", {"release": found, "settings": settings})


@project_page(Role.VIEWER)
def comparison(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    job = get_object_or_404(member.project.jobs, name=comparing.COMPARE, pk=pk)
    kind = kind if (kind := text(request, "kind")) in KINDS else None
    changes = [change for change in job.result.get("changes", []) if kind in (None, change["kind"])]
    page = Paginator(changes, 50).get_page(request.GET.get("page"))
    comments = member.project.comments.filter(pk__in=[change["comment"] for change in page])
    texts = dict(comments.values_list("id", "original_comment"))
    nouns, counts = _nouns(), job.result.get("counts", {})
    context = {
        "job": job,
        "result": job.result,
        "page": page,
        "rows": [(_told(change), nouns[change["kind"]][0], texts.get(change["comment"])) for change in page],
        "kind": kind,
        "tabs": [(name, several, counts.get(name)) for name, (_, several) in nouns.items()],
        "headings": comparing.FIGURES.values(),
        "runs": [
            (run["name"], [comparing.in_words(run[key]) for key in comparing.FIGURES])
            for run in job.result.get("runs", [])
        ],
    }
    return render(request, "gold/comparison.html", context)


def _nouns() -> dict[str, tuple[str, str]]:
    """For one change of each kind, and for several."""
    return {
        "settings": (trc("noun", "Setting"), trc("noun", "Settings")),
        "runs": (trc("noun", "Run"), trc("noun", "Runs")),
        "prs": ("PR", trc("noun", "PRs")),
        "labels": (trc("noun", "Label"), trc("noun", "Labels")),
        "defects": (trc("noun", "Defect"), trc("noun", "Defects")),
        "links": (trc("to a defect", "Link"), trc("to a defect", "Links")),
    }


def _told(change: dict[str, Any]) -> dict[str, Any]:
    kind, subject = change["kind"], change["subject"]
    before, after = (told(kind, facts) for facts in change["facts"])
    return change | {
        "subject": setting_name(subject) if kind == "settings" else subject,
        "before": before,
        "after": after,
    }
