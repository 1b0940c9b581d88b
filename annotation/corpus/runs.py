"""A project's runs, as a lead sees and changes them."""

from collections import Counter
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from annotation.corpus import admission
from annotation.corpus.importing.comments import NO_LABEL
from annotation.corpus.importing.merge import KIND_CHANGED
from annotation.corpus.models import UNLABELLED, Comment, Run
from annotation.language import mark
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, User


@dataclass
class RunState:
    id: int
    reviewer: str
    kind: str
    admitted: bool
    comments: int = 0
    unlabelled: int = 0
    queued: int = 0
    imported_labels: int = 0
    excluded: int = 0

    @property
    def labelled(self) -> int:
        return self.comments - self.unlabelled


def run_states(project: Project) -> list[RunState]:
    states = {run["id"]: RunState(**run) for run in project.runs.values("id", "reviewer", "kind", "admitted")}
    own = Comment.objects.filter(run__in=states)

    def by_run(comments: QuerySet[Comment]) -> Counter[int]:
        return Counter(dict(comments.values_list("run").annotate(count=Count("*"))))

    # Each count has a partial index, and so never reads the rows with their text.
    has_label, is_imported = ~Q(label=None), Q(label_source=Comment.LabelSource.IMPORTED)
    left_out = project.comments.filter(excluded__isnull=False)
    unlabelled, queued = by_run(project.comments.filter(UNLABELLED)), by_run(own.filter(queued=True))
    labelled = by_run(own.filter(has_label)) - by_run(left_out.filter(has_label))
    imported = by_run(own.filter(has_label, is_imported)) - by_run(left_out.filter(has_label, is_imported))
    excluded = by_run(left_out)
    for pk, state in states.items():
        state.comments, state.unlabelled = labelled[pk] + unlabelled[pk], unlabelled[pk]
        state.queued, state.imported_labels, state.excluded = queued[pk], imported[pk], excluded[pk]
    return sorted(states.values(), key=lambda state: state.reviewer.lower())


@transaction.atomic
def change_kind(*, run: Run, kind: str, by: User) -> None:
    lock(run.project)
    if Run.objects.filter(pk=run.pk).exclude(kind=kind).update(kind=kind):
        detail = {"reviewer": run.reviewer, "kind": kind}
        Event.objects.create(project=run.project, actor=by, action=KIND_CHANGED, detail=detail)
        admission.gold_changed(run.project)


@transaction.atomic
def drop_imported_labels(*, run: Run, by: User) -> int:
    """So that people can label these comments afresh. The history keeps each label, and releases theirs."""
    lock(run.project)
    imported = run.project.comments.filter(run=run, label_source=Comment.LabelSource.IMPORTED, revised=False)
    kept = ("label", "severity", "fix_size", "category", "defect_id")
    Event.objects.bulk_create(
        Event(
            project=run.project,
            actor=by,
            action=mark("dropped an imported label"),
            comment_id=pk,
            detail={name: value for name, value in zip(kept, values, strict=True) if value},
            sealed=True,
        )
        for pk, *values in imported.values_list("id", *kept)
    )
    if count := imported.update(label_source=None, **NO_LABEL):
        detail = {"reviewer": run.reviewer, "labels": count}
        Event.objects.create(
            project=run.project, actor=by, action=mark("dropped imported labels"), detail=detail
        )
        admission.gold_changed(run.project)
    return count
