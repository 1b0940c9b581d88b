from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from evaluation.reports.files import file_jobs
from evaluation.scoring.report.files import FORMATS


@project_page(Role.VIEWER)
def file_page(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    job = get_object_or_404(file_jobs(member.project), pk=pk)
    context = {
        "job": job,
        "slug": member.project.slug,
        "format": FORMATS[job.params["format"]],
        "filters": urlencode(job.params["selection"]),
    }
    return render(request, "reports/file.html", context)
