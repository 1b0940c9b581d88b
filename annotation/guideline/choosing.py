"""Choosing the gold labels that a changed rule may affect."""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotation.corpus.models import Comment
from annotation.projects.models import Project, User
from annotation.vocabulary import LABELS
from annotation.workflow import presenting, relabelling
from annotation.workflow.models import Batch, Queue, Stage, Task

PAIRS = [a + b for a, b in combinations(LABELS, 2)]


def _answers(**which: Any) -> QuerySet[Task]:
    """The first answers from which a comment's gold label came: those of its latest accepted batch."""
    accepted = Task.objects.filter(
        queue=Queue.LABELING, dropped=False, batch__stage=Stage.ACCEPTED, round=F("batch__round")
    )
    later = accepted.filter(comment=OuterRef("comment"), batch__gt=OuterRef("batch"))
    return accepted.filter(~Exists(later), **which)


def matching(
    project: Project,
    *,
    label: str | None = None,
    pair: str | None = None,
    version: int | None = None,
    text: str | None = None,
    batch: int | None = None,
) -> QuerySet[Comment]:
    """An imported label of a run in progress is not gold yet."""
    admitted = list(project.runs.filter(admitted=True).values_list("id", flat=True))
    gold = Q(run__in=admitted) | Q(label_source=Comment.LabelSource.WORKFLOW)
    found = relabelling.sendable(project).filter(gold)
    answers = _answers(comment=OuterRef("pk"))
    if label:
        found = found.filter(label=label)
    if text:
        found = found.filter(original_comment__icontains=text)
    if batch:
        found = found.filter(pk__in=_answers(batch__project=project, batch__number=batch).values("comment"))
    if version:
        found = found.filter(Exists(answers.filter(guideline_version__lte=version)))
    for letter in pair or "":
        found = found.filter(Exists(answers.filter(label=letter)))
    return found.order_by("id")


def described(project: Project, comments: Iterable[Comment]) -> list[dict[str, Any]]:
    """Without their reviewers, since the lead may spot-check them again."""
    comments, names = list(comments), presenting.reviewer_names(project.pk)
    answers: dict[int, list[Task]] = {comment.pk: [] for comment in comments}
    for answer in _answers(comment__in=list(answers)).select_related("batch"):
        answers[answer.comment_id].append(answer)
    rows = []
    for comment in comments:
        own = answers[comment.pk]
        rows.append(
            {
                "id": comment.pk,
                "comment": presenting.anonymous(comment, names),
                "label": comment.label,
                "first_labels": [label for label in LABELS for answer in own if answer.label == label],
                "guideline_version": min(filter(None, (a.guideline_version for a in own)), default=None),
                "batch": own[0].batch.number if own else None,
            }
        )
    return rows


def label_matching_again(*, project: Project, reason: str, by: User, **criteria: Any) -> list[Batch]:
    """The first `relabelling.MOST`. Those sent match no longer, so the next call sends the rest."""
    ids = matching(project, **criteria).values_list("id", flat=True)[: relabelling.MOST]
    return relabelling.label_again(project=project, comments=list(ids), reason=reason, by=by)
