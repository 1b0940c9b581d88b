"""The comments on which people differed, with what settled them. They name no reviewer and no annotator."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404

from annotation.agreement.counts import Counts
from annotation.agreement.models import Case, Overruled
from annotation.corpus.models import Comment
from annotation.guideline import rulings
from annotation.projects.models import Membership, Role
from annotation.workflow import presenting, rounds
from annotation.workflow.models import Batch, Task

A_PAGE = 20


class Found(NamedTuple):
    results: list[dict[str, Any]]
    older: int | None  # the `before` of the next page


def of_team(
    member: Membership,
    *,
    labels: str = "",
    version: int | None = None,
    again: bool = False,
    first: int | None = None,
    last: int | None = None,
    before: int | None = None,
) -> Found:
    """Those that got all of `labels`, in the batches from `first` to `last`."""
    given = {"version": version, "batch__gte": first, "batch__lte": last, "id__lt": before}
    found = _readable(member).filter(again=again, **{name: value for name, value in given.items() if value})
    for label in set(labels):
        found = found.filter(letters__contains=label)
    cases, older = _page(found)
    return Found(_described(member, cases, own=False), older)


def against(member: Membership, *, label: str = "", final: str = "", before: int | None = None) -> Found:
    """Where the person's own answer did not stand."""
    given = {"overruled__label": label, "final": final, "id__lt": before}
    wanted = {name: value for name, value in given.items() if value}
    cases, older = _page(_readable(member).filter(overruled__user=member.user_id, **wanted))
    return Found(_described(member, cases, own=True), older)


def one(member: Membership, case_id: int) -> Case:
    found = _readable(member).select_related("comment__pull", "comment__run", "decision")
    if not member.can(Role.ARBITRATOR):
        found = found.filter(overruled__user=member.user_id)
    return get_object_or_404(found, pk=case_id)


def in_full(member: Membership, case: Case) -> dict[str, Any]:
    """With all that its annotators were shown."""
    [described] = _described(member, [case], own=not member.can(Role.ARBITRATOR))
    return described | presenting.of_comment(case.comment)


def reason_for(member: Membership, comment: Comment) -> str:
    """Why an arbitrator or a checker gave the comment its gold label, if one did."""
    case = Case.objects.filter(comment=comment, final=comment.label).order_by("-id").first()
    return rulings.nameless(member.project)(_reason(case)) if case else ""


def withheld(member: Membership, **which: Any) -> Counts:
    """How the cases ended that are left out for now. A count less its list would give that away."""
    again = member.project.batches.filter(again=True).exclude(stage__in=Batch.ENDED)
    under_way = Task.objects.filter(batch__in=again, round=F("batch__round"), dropped=False).values("comment")
    practised = Comment.objects.filter(pull__in=rulings.practised_pulls(member), excluded=None).values("pk")
    found = Case.objects.filter(comment__in=under_way.union(practised), **which)
    counts = Counts()
    for ending in found.values_list("letters", "final"):
        counts.count_ending(*ending)
    for answer in Overruled.objects.filter(case__in=found).values_list("user", "label", "case__final"):
        counts.count_answer(*answer)
    return counts


def _readable(member: Membership) -> QuerySet[Case]:
    """Not those that are being labelled again, or that the person has yet to meet in practice."""
    gold = {"comment__label__isnull": False, "comment__queued": False, "comment__excluded": None}
    found = Case.objects.filter(project=member.project_id, **gold)
    return found.exclude(comment__pull__in=rulings.practised_pulls(member))


def _page(found: QuerySet[Case]) -> tuple[list[Case], int | None]:
    """Latest first. Nothing is counted, so a page costs the same however many there are."""
    ids = list(found.order_by("-id").values_list("id", flat=True)[: A_PAGE + 1])
    whole = Case.objects.filter(pk__in=ids[:A_PAGE]).select_related("comment__pull", "decision")
    return list(whole.order_by("-id")), ids[A_PAGE - 1] if len(ids) > A_PAGE else None


def _described(member: Membership, cases: Sequence[Case], *, own: bool) -> list[dict[str, Any]]:
    """With `own`, the person's answer stands in place of everyone's first labels."""
    names, nameless = presenting.reviewer_names(member.project_id), rulings.nameless(member.project)
    lost = Overruled.objects.filter(case__in=cases if own else (), user=member.user_id).select_related("task")
    answers = {row.case_id: rounds.answer_of(row.task).shown() for row in lost}
    return [
        {
            "id": case.pk,
            "batch": case.batch,
            "version": case.version,
            "pr_id": case.comment.pull.pr_id,
            "comment": presenting.anonymous(case.comment, names),
            **({"yours": answers[case.pk]} if own else {"labels": case.letters}),
            "settled_by": case.settled_by,
            "final": _final(case) | {"reason": nameless(_reason(case))},
            "gold_label": case.comment.label,
        }
        for case in cases
    ]


def _final(case: Case) -> dict[str, Any]:
    return rounds.answer_of(case.decision).shown() if case.decision else {"label": case.final}


def _reason(case: Case) -> str:
    """What a concession carries is another annotator's note."""
    return case.decision.reason if case.decision and not case.decision.conceded else ""
