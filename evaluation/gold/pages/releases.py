import msgspec
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.projects.access import project_page
from annotation.projects.models import Job, Membership, Role
from annotation.projects.pages.query import text
from evaluation.gold import comparing, freezing, pulls, verification
from evaluation.gold.differences import NOUNS, in_words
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
    values = msgspec.structs.asdict(release_settings(found))
    values["high_risk"] = values.pop("high_risk")  # the long list goes last
    settings = {name.replace("_", " "): in_words(value) for name, value in values.items()}
    return render(request, "gold/release.html", {"release": found, "settings": settings})


@project_page(Role.VIEWER)
def comparison(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    job = get_object_or_404(member.project.jobs, name=comparing.COMPARE, pk=pk)
    kind = kind if (kind := text(request, "kind")) in NOUNS else None
    changes = [change for change in job.result.get("changes", []) if kind in (None, change["kind"])]
    page = Paginator(changes, 50).get_page(request.GET.get("page"))
    comments = member.project.comments.filter(pk__in=[change["comment"] for change in page])
    texts = dict(comments.values_list("id", "original_comment"))
    context = {
        "job": job,
        "result": job.result,
        "page": page,
        "rows": [(change, NOUNS[change["kind"]], texts.get(change["comment"])) for change in page],
        "kind": kind,
        "tabs": [(name, f"{noun}s", job.result.get("counts", {}).get(name)) for name, noun in NOUNS.items()],
        "headings": comparing.FIGURES.values(),
        "runs": [
            (run["name"], [comparing.in_words(run[key]) for key in comparing.FIGURES])
            for run in job.result.get("runs", [])
        ],
    }
    return render(request, "gold/comparison.html", context)
