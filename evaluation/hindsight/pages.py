from collections import Counter
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.corpus.display.blind import hide_author
from annotation.language import mark, tr
from annotation.projects.access import project_page
from annotation.projects.models import Membership, Project, Role
from annotation.vocabulary import FIX_SIZE_NAMES, MEANINGS, SEVERITIES
from annotation.workflow.presenting import reviewer_names
from evaluation.hindsight import evidence, second_look, tasks
from evaluation.hindsight.fixes import fixes_of
from evaluation.hindsight.models import Fix
from evaluation.hindsight.revisions import runs_on_other_commits

TALLIES = {
    "offered": mark("{n:,} offered"),
    "accepted": mark("{n:,} accepted"),
    "dismissed": mark("{n:,} dismissed"),
}
GRADES = {"severities": SEVERITIES, "fix_sizes": FIX_SIZE_NAMES}


def _show(request: HttpRequest, project: Project, name: str, context: dict[str, Any]) -> HttpResponse:
    fixes = fixes_of(project).order_by().prefetch_related(None)
    states = Counter(dict(fixes.values_list("state").annotate(Count("pk"))))
    shared = {
        "offered": states[Fix.State.OFFERED],
        "tallies": [(state, tr(text, n=states[state])) for state, text in TALLIES.items()],
        "to_look_at": second_look.queue(project).count(),
    }
    return render(request, f"hindsight/{name}.html", context | shared | GRADES)


@project_page(Role.LEAD)
def clone(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    jobs = project.jobs.order_by("-id")
    reading, search = jobs.filter(name=tasks.READ).first(), jobs.filter(name=tasks.SEARCH).first()
    context = {
        "clones": settings.CLONES,
        "reading": reading,
        "search": search,
        "working": any(job and not job.finished for job in (reading, search)),
        "reviewers": sorted(reviewer_names(project.pk)),
        "runs": runs_on_other_commits(project),
        "prs_without_diff": project.pulls.filter(diff_digest=None).count(),
    }
    return _show(request, project, "clone", context)


@project_page(Role.LEAD)
def later_fixes(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    state = next((each for each in Fix.State.values if each == request.GET.get("state")), Fix.State.OFFERED)
    page = Paginator(fixes_of(project).filter(state=state), 5).get_page(request.GET.get("page"))
    names, cards = reviewer_names(project.pk), []
    for fix in page:
        places = [
            {"lines": lines, "rows": evidence.pinned_rows(fix.pull_id, lines.file_path, lines.line_range)}
            for lines in fix.places.all()
        ]
        known = [hide_author(text, names) for text in evidence.known_defects(fix)]
        files = evidence.fix_files(fix, fix.places.all()[0].file_path)
        cards.append({"fix": fix, "places": places, "files": files, "known": known})
    return _show(request, project, "fixes", {"page": page, "cards": cards, "state": state})


@project_page(Role.LEAD)
def second_looks(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    page = Paginator(second_look.queue(project), 5).get_page(request.GET.get("page"))
    cards = second_look.described(project, page)
    for card in cards:
        card["rows"] = evidence.pinned_rows(card["pull"], card["file_path"], card["line_range"])
        card["fixes"] = [(fix, evidence.fix_files(fix, card["file_path"])) for fix in card["fixes"]]
    return _show(request, project, "second_look", {"page": page, "cards": cards, "meanings": MEANINGS})
