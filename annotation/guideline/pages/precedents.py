from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.guideline import precedents, rulings
from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from annotation.projects.pages import query

PER_PAGE = 20


@project_page()
def precedent_list(request: HttpRequest, member: Membership) -> HttpResponse:
    words = query.text(request, "q")
    page = Paginator(precedents.search(member, words), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "guideline/precedents.html", {"page": page, "q": words})


@project_page()
def found(request: HttpRequest, member: Membership) -> HttpResponse:
    """For the work page's search."""
    words = query.text(request, "q")
    page = Paginator(precedents.search(member, words), PER_PAGE).page(1)
    return render(request, "guideline/found.html", {"page": page, "q": words})


@project_page(Role.ARBITRATOR)
def ruling_list(request: HttpRequest, member: Membership) -> HttpResponse:
    standing = rulings.standing(member)
    page = Paginator(standing.values_list("pk", flat=True), PER_PAGE).get_page(request.GET.get("page"))
    rows = rulings.shown(member, standing.filter(pk__in=list(page)))
    return render(request, "guideline/rulings.html", {"page": page, "rows": rows})
