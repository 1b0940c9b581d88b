from typing import get_args

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.corpus.formats.readers import TITLES
from annotation.corpus.runs import run_states
from annotation.corpus.uploads import IMPORT
from annotation.language import tr
from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from annotation.vocabulary import RunKind


@project_page(Role.LEAD)
def data(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    context = {
        "runs": run_states(project),
        "formats": [(name, tr(title)) for name, title in TITLES.items()],
        "kinds": get_args(RunKind),
        "prs": project.pulls.count(),
        "prs_without_diff": project.pulls.filter(diff_digest=None).count(),
        "jobs": project.jobs.filter(name=IMPORT).defer("result").order_by("-id")[:5],
    }
    return render(request, "corpus/data.html", context)


@project_page(Role.LEAD)
def import_job(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    job = get_object_or_404(member.project.jobs, name=IMPORT, pk=pk)
    problems = Paginator(job.result.get("problems", []), 200).get_page(request.GET.get("page"))
    return render(request, "corpus/import.html", {"job": job, "page": problems})
