from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from annotation.sources.chat.client import KIND
from annotation.sources.chat.jobs import REVIEW
from annotation.sources.chat.order import MAX_PARALLEL, Order
from annotation.sources.forges.order import FORGES
from annotation.sources.services import allowed_urls


@project_page(Role.LEAD)
def model(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    jobs = list(project.jobs.filter(name=REVIEW).defer("result").order_by("-id")[:10])
    forges = {forge.public_url for forge in FORGES.values()}
    context = {
        "connection": project.connections.filter(kind=KIND).first(),
        "urls": [url for url in allowed_urls() if url not in forges],
        "order": Order(**jobs[0].params) if jobs else Order(model=""),  # a prompt is improved step by step
        "max_parallel": MAX_PARALLEL,
        "prs": project.pulls.filter(retired=None).exclude(diff_digest=None).count(),
        "jobs": jobs,
    }
    return render(request, "sources/chat.html", context)


@project_page(Role.LEAD)
def model_run(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    job = get_object_or_404(member.project.jobs, name=REVIEW, pk=pk)
    return render(request, "sources/chat_run.html", {"job": job})
