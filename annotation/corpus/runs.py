"""A project's runs, as a lead sees and changes them."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Q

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
    counts = project.comments.values_list("run").annotate(
        kept=Count("pk", filter=Q(excluded=None)),
        unlabelled=Count("pk", filter=UNLABELLED),
        in_batches=Count("pk", filter=Q(queued=True)),
        imported=Count("pk", filter=Q(excluded=None, label_source=Comment.LabelSource.IMPORTED)),
        left_out=Count("excluded"),
    )
    for run_id, *numbers in counts:
        state = states[run_id]
        state.comments, state.unlabelled, state.queued, state.imported_labels, state.excluded = numbers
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
