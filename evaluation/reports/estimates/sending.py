"""Sending people only those comments of a run in progress that the matcher cannot decide."""

from collections.abc import Collection
from typing import Any

from django.db import transaction

from annotation.corpus import admission
from annotation.corpus.models import UNLABELLED
from annotation.language import tr
from annotation.projects.errors import Conflict
from annotation.projects.locking import lock
from annotation.projects.models import Project, User
from annotation.workflow import batches
from annotation.workflow.models import Batch
from evaluation.reports.estimates.record import Doubts, Record


def to_send(project: Project, record: Record) -> dict[str, dict[str, Any]]:
    """For each run in progress, its unlabelled comments by where they stand. For leads alone.

    Anyone can see a batch's size, which with these counts would tell whose comments it holds.
    """
    counts = {}
    for run in admission.runs_in_progress(project):
        free = set(batches.unqueued(project).filter(run=run).values_list("pk", flat=True))
        doubts = record.doubts.get(run.reviewer, Doubts())
        uncertain, maybe_new = len(free & {*doubts.uncertain}), len(free & {*doubts.maybe_new})
        counts[run.reviewer] = {
            "uncertain": uncertain,
            "maybe_new": maybe_new,
            "rest": len(free) - uncertain - maybe_new,
            "queued": project.comments.filter(UNLABELLED, run=run, queued=True).count(),
        }
    return counts


@transaction.atomic
def queue_uncertain(
    *, project: Project, by: User | None, reviewers: Collection[str] = (), only_uncertain: bool = False
) -> list[Batch]:
    """Of all estimated runs or of those named. The batches are like any others, in the history too."""
    lock(project)
    if (record := Record.current(project)) is None:
        raise Conflict(tr("The estimates are being brought up to date. Try again in a moment."))
    if not record.doubts:
        raise Conflict(
            tr("No run has an estimate. That takes a gold set or listed defects, and a run on their PRs.")
        )
    if without := set(reviewers) - record.doubts.keys():
        raise Conflict(tr("No run named {name!r} has an estimate.", name=min(without)))
    chosen = {name: record.doubts[name] for name in reviewers or record.doubts}
    among = {pk for doubts in chosen.values() for pk in doubts.uncertain}
    if not only_uncertain:
        among.update(*(doubts.maybe_new for doubts in chosen.values()))
    return batches.create_batches(project=project, by=by, reviewers=chosen, among=among)
