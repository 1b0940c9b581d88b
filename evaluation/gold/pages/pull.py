from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from evaluation.gold.sheet import Sheet


@project_page(Role.VIEWER)
def pull(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    return render(request, "gold/pull.html", {"sheet": Sheet.read(member.project, pk)})
