"""What lists need of the project's defects, kept so that no request links more than a few PRs."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet

from annotation.corpus.models import PullRequest
from annotation.projects.db import bulk
from annotation.projects.locking import lock
from annotation.projects.models import Project
from evaluation.gold.models import IndexedDefect, PullSummary
from evaluation.scoring import Linked, ScoredDefect

State = IndexedDefect.State
SUMMARY = ("pull_id", "defects", "unconfirmed")
ENTRY = ("pull_id", "defect_id", "opening", "file_path", "severity", "category", "state")


def state_of(defect: ScoredDefect) -> State:
    return State.WITHDRAWN if defect.withdrawn else State.VERIFIED if defect.verified else State.UNVERIFIED


@transaction.atomic
def rebuild(project: Project, result: Linked) -> None:
    """`result` is the whole gold set at `project.revision`. A PR edited since keeps its entries."""
    lock(Project.objects.get(pk=project.pk))  # on a copy, since locking refreshes the revision
    _store(project.pulls.exclude(summary__edited_at__gt=project.revision), result)


def refresh(project: Project, pull: PullRequest, linked: Linked) -> None:
    """Call with the project locked, once the edit has raised its revision."""
    _store(project.pulls.filter(pk=pull.pk), linked)
    project.refresh_from_db(fields=["revision"])
    PullSummary.objects.filter(pull=pull).update(edited_at=project.revision)


def _store(pulls: QuerySet[PullRequest], linked: Linked) -> None:
    pks: Mapping[str, int] = dict(pulls.values_list("pr_id", "id"))
    defects = Counter(defect.pr_id for defect in linked.defects if not defect.withdrawn)
    unconfirmed = Counter(scored.comment.pr_id for scored in linked.comments if scored.link == "proposed")
    summaries = {(pk, defects[pr_id], unconfirmed[pr_id]) for pr_id, pk in pks.items()}
    entries = {
        (
            pks[d.pr_id],
            d.defect_id,
            d.description[:400],
            d.file_path,
            d.severity,
            d.category,
            state_of(d).value,
        )
        for d in linked.defects
        if d.pr_id in pks
    }
    _replace(PullSummary, pulls, SUMMARY, summaries)
    _replace(IndexedDefect, pulls, ENTRY, entries)


def _replace(
    model: type[Model], pulls: QuerySet[PullRequest], names: tuple[str, ...], rows: set[Any]
) -> None:
    """Writes only what differs, because the project is locked meanwhile."""
    table = model._default_manager
    present = {row[1:]: row[0] for row in table.filter(pull__in=pulls).values_list("pk", *names)}
    for pks in bulk.chunks(pk for row, pk in present.items() if row not in rows):
        table.filter(pk__in=pks).delete()
    bulk.insert(model, names, rows - present.keys())
