"""Who has to practise, and what practice has shown them."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import models, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy

from annotation.language import mark, tr, trn
from annotation.practice import drawing
from annotation.practice.models import Attempt, Exercise, Waiver
from annotation.projects.db.prepared import prepared
from annotation.projects.models import Event, Membership, Project, Role, User
from annotation.workflow.hooks import Barrier
from annotation.workflow.models import Queue, Task


class Status(models.TextChoices):
    REQUIRED = "required", gettext_lazy("Has to practise")
    PASSED = "passed", gettext_lazy("Passed")
    WAIVED = "waived", gettext_lazy("Waived")
    EXPERIENCED = "experienced", gettext_lazy("Has labelled before")
    TOO_FEW = "too_few_gold_comments", gettext_lazy("Too few gold comments")
    OFF = "off", gettext_lazy("Practice is off")


def _with_facts(members: QuerySet[Membership]) -> QuerySet[Any]:
    own = Task.objects.filter(assignee=OuterRef("user"), project=OuterRef("project"), queue=Queue.LABELING)
    return members.annotate(
        passed=Exists(Attempt.objects.filter(member=OuterRef("pk"), passed=True)),
        waived=Exists(Waiver.objects.filter(member=OuterRef("pk"))),
        # The id of an answer. With EXISTS, PostgreSQL would read all tasks for someone who has none.
        experienced=own.filter(label__isnull=False).order_by("leased_at").values("pk")[:1],
    )


@prepared
def _facts(member_id: int) -> QuerySet[Any]:
    return _with_facts(Membership.objects.filter(pk=member_id))


def _excuse(facts: Any) -> Status | None:
    return next((s for s in (Status.PASSED, Status.WAIVED, Status.EXPERIENCED) if getattr(facts, s)), None)


def for_newcomers(project: Project) -> Status:
    if not project.practice_size:
        return Status.OFF
    return Status.REQUIRED if drawing.has_enough(project.pk, project.practice_size) else Status.TOO_FEW


def status(member: Membership) -> Status:
    return _excuse(_facts(member.pk)[0]) or for_newcomers(member.project)


def results(member: Membership) -> dict[str, Any]:
    return _results(member, status(member))


def of_annotators(project: Project) -> list[dict[str, Any]]:
    people = _with_facts(project.members.select_related("user").prefetch_related("attempts"))
    otherwise = for_newcomers(project)
    return [
        {"user_id": member.user_id, "username": member.user.username}
        | _results(member, _excuse(member) or otherwise)
        for member in people.order_by("user__username")
        if member.can(Role.ANNOTATOR)
    ]


def newcomers(project: Project) -> list[int]:
    return [row["user_id"] for row in of_annotators(project) if row["status"] == Status.REQUIRED]


def _results(member: Membership, status: Status) -> dict[str, Any]:
    return {"status": status, "attempts": list(member.attempts.all())}


@transaction.atomic
def set_waiver(*, member: Membership, waived: bool, by: User) -> None:
    if waived:
        changed = Waiver.objects.get_or_create(member=member)[1]
    else:
        changed = bool(Waiver.objects.filter(member=member).delete()[0])
    if changed:
        action = mark("waived the practice round") if waived else mark("required the practice round again")
        detail = {"user": member.user.username}
        Event.objects.create(project_id=member.project_id, actor=by, action=action, detail=detail)


def barrier(member: Membership) -> Barrier | None:
    if status(member) != Status.REQUIRED:
        return None
    detail = trn(
        "Newcomers first label {n} comment whose answer is known, with feedback.",
        "Newcomers first label {n} comments whose answers are known, with feedback after each.",
        member.project.practice_size,
    )
    url = reverse("practice", args=[member.project.slug])
    return Barrier(tr("Practice comes first"), detail, url, tr("Go to the practice round"))


def shown_gold(comment_ids: Collection[int]) -> Iterable[tuple[int, int]]:
    answered = Exercise.objects.filter(comment__in=comment_ids, label__isnull=False)
    return answered.values_list("comment", "attempt__member__user")


def pulls_to_come(member: Membership) -> Iterable[int]:
    """A ruling on one of these could answer an exercise."""
    waiting = Exercise.objects.filter(attempt__member=member, label=None)
    pulls = list(waiting.values_list("comment__pull", flat=True))
    return pulls if pulls and status(member) == Status.REQUIRED else []
