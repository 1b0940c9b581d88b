"""What lists need of the project's defects, kept so that no request links more than a few PRs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Model

from annotation.corpus.models import PullRequest
from annotation.projects.db import bulk
from annotation.projects.locking import lock
from annotation.projects.models import Project
from annotation.vocabulary import SEVERITIES
from evaluation.gold.models import IndexedDefect, PullSummary
from evaluation.scoring import Linked, ScoredDefect

State = IndexedDefect.State
STATES = tuple(State.values)
SUMMARY = ("pull_id", "unconfirmed", *STATES)
ENTRY = (
    *("pull_id", "project_id", "defect_id", "opening", "file_path"),
    *("severity", "gravity", "category", "state"),
)
GRAVITY = {severity: rank for rank, severity in enumerate((None, *SEVERITIES))}
PULLS_A_LOCK = 500  # on SQLite, labelling waits meanwhile


class Difference(NamedTuple):
    model: type[Model]
    names: tuple[str, ...]
    outdated: list[int]
    missing: set[Any]


def state_of(defect: ScoredDefect) -> State:
    return State.WITHDRAWN if defect.withdrawn else State.VERIFIED if defect.verified else State.UNVERIFIED


def rebuild(project: Project, result: Linked) -> None:
    """`result` is the whole gold set at `project.revision`. A PR edited since keeps its entries."""
    entries = Entries(project, result)
    for pairs in bulk.chunks(project.pulls.order_by("id").values_list("id", "pr_id"), PULLS_A_LOCK):
        # Mostly nothing differs, and finding that out takes no lock.
        if any(entries.differences(pulls := dict(pairs))):
            with transaction.atomic():
                lock(Project.objects.get(pk=project.pk))  # on a copy, since locking refreshes the revision
                edited = PullSummary.objects.filter(pull__in=pulls, edited_at__gt=project.revision)
                kept = set(edited.values_list("pull", flat=True))
                entries.store({pk: pr_id for pk, pr_id in pairs if pk not in kept})


def refresh(project: Project, pull: PullRequest, linked: Linked) -> None:
    """Call with the project locked, once the edit has raised its revision."""
    Entries(project, linked).store({pull.pk: pull.pr_id})
    project.refresh_from_db(fields=["revision"])
    PullSummary.objects.filter(pull=pull).update(edited_at=project.revision)


class Entries:
    """The rows that the index should have. `pulls` gives the `pr_id` of each PR's row."""

    def __init__(self, project: Project, linked: Linked) -> None:
        self.unconfirmed = Counter([c.comment.pr_id for c in linked.comments if c.link == "proposed"])
        self.project = project
        self.defects: defaultdict[str, list[ScoredDefect]] = defaultdict(list)
        for defect in linked.defects:
            self.defects[defect.pr_id].append(defect)

    def store(self, pulls: Mapping[int, str]) -> None:
        for model, names, outdated, missing in self.differences(pulls):
            for pks in bulk.chunks(outdated):
                model._default_manager.filter(pk__in=pks).delete()
            bulk.insert(model, names, missing)

    def differences(self, pulls: Mapping[int, str]) -> Iterator[Difference]:
        summaries = {self._summary(pk, pr_id) for pk, pr_id in pulls.items()}
        yield from _compare(PullSummary, pulls, SUMMARY, summaries)
        entries = {self._entry(pk, defect) for pk, pr_id in pulls.items() for defect in self.defects[pr_id]}
        yield from _compare(IndexedDefect, pulls, ENTRY, entries)

    def _summary(self, pk: int, pr_id: str) -> tuple[int, ...]:
        states: list[str] = [state_of(defect) for defect in self.defects[pr_id]]
        return pk, self.unconfirmed[pr_id], *map(states.count, STATES)

    def _entry(self, pk: int, d: ScoredDefect) -> tuple[Any, ...]:
        grades = d.severity, GRAVITY[d.severity], d.category, state_of(d).value
        return pk, self.project.pk, d.defect_id, d.description[:400], d.file_path, *grades


def _compare(
    model: type[Model], pulls: Mapping[int, str], names: tuple[str, ...], rows: set[Any]
) -> Iterator[Difference]:
    found = model._default_manager.filter(pull__in=list(pulls)).values_list("pk", *names)
    present = {row[1:]: row[0] for row in found}
    if present.keys() != rows:
        outdated = [pk for row, pk in present.items() if row not in rows]
        yield Difference(model, names, outdated, rows - present.keys())
