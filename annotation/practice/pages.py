"""The practice round on the labelling page's own shell and card, and a lead's view of the results."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotation.language import tr
from annotation.practice import attempts, presenting, standing
from annotation.practice.models import Attempt, Exercise
from annotation.projects.access import project_page
from annotation.projects.models import Membership, Role
from annotation.projects.pages.query import text
from annotation.vocabulary import MEANINGS
from annotation.workflow.pages import reading
from annotation.workflow.pages.work import ANSWER_FORM


@project_page(Role.ANNOTATOR)
def practice(request: HttpRequest, member: Membership) -> HttpResponse:
    next_url = reverse("practice-next", args=[member.project.slug])
    context = {"queue": "practice", "title": tr("Practice"), "next_url": next_url}
    return render(request, "practice/shell.html", ANSWER_FORM | context)


@project_page(Role.ANNOTATOR)
@require_POST
def next_card(request: HttpRequest, member: Membership) -> HttpResponse:
    """`after` names the exercise just answered, whose feedback comes first."""
    if answered := re.fullmatch(r"practice-([0-9]{1,18})", text(request, "after")):
        return _card(request, member, attempts.own_exercise(member, int(answered[1])))
    if exercise := attempts.next_exercise(member=member):
        return _card(request, member, exercise)
    coming = Attempt(size=member.project.practice_size, pass_percent=member.project.practice_pass_percent)
    context = {"status": standing.status(member), "last": member.attempts.last(), "coming": coming}
    return render(request, "practice/between.html", context)


@project_page(Role.ANNOTATOR)
def card(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    return _card(request, member, attempts.own_exercise(member, pk))


def _card(request: HttpRequest, member: Membership, exercise: Exercise) -> HttpResponse:
    context = {"task": presenting.question(exercise), "pane": reading.pane(exercise.comment)}
    if exercise.label:
        result = presenting.feedback(member, exercise)
        context["result"] = result | {"meaning": MEANINGS[result["gold"]["label"]]}
    fragment = "practice/feedback.html" if exercise.label else None
    return render(request, "practice/card.html", {**context, "feedback": fragment})


@project_page(Role.ANNOTATOR)
def diff(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    return reading.diff_response(request, attempts.own_exercise(member, pk).comment)


@project_page(Role.LEAD)
def results(request: HttpRequest, member: Membership) -> HttpResponse:
    context = {
        "people": standing.of_annotators(member.project),
        "state": standing.for_newcomers(member.project),
    }
    return render(request, "practice/results.html", context)
