from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.guideline import choosing
from annotation.guideline.api.choosing import LabelCriteria
from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from annotation.vocabulary import MEANINGS
from annotation.workflow.relabelling import MOST


@project_page(Role.LEAD)
def label_again(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    asked = LabelCriteria(data=request.GET)
    criteria = (
        {name: value for name, value in asked.validated_data.items() if value} if asked.is_valid() else {}
    )
    # One more than can be sent is enough to count.
    ids = list(choosing.matching(project, **criteria).values_list("id", flat=True)[: MOST + 1])
    page = Paginator(ids[:MOST], 50).get_page(request.GET.get("page"))
    context = {
        "criteria": criteria,
        "page": page,
        "more": len(ids) > MOST,
        "rows": choosing.described(project, project.comments.filter(pk__in=list(page)).order_by("id")),
        "meanings": MEANINGS,
        "pairs": choosing.PAIRS,
        "numbers": range(project.guideline_version, 0, -1),
    }
    return render(request, "guideline/label_again.html", context)
