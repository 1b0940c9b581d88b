"""Reading a stored leaderboard. One that is missing or out of date is asked of a job. No page waits."""

import time
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.http import Http404
from django.utils import timezone

from annotation.corpus import admission
from annotation.language import mark, tr
from annotation.projects.jobs import runner
from annotation.projects.jobs.queue import enqueue
from annotation.projects.models import Job, Project
from annotation.projects.projects import SCORE
from evaluation.reports.leaderboard import FILTER, recompute
from evaluation.reports.models import Leaderboard
from evaluation.reports.selection import WHOLE, Selection
from evaluation.scoring.report.answer import tools
from evaluation.scoring.report.table import Table

Row = dict[str, Any]

RETRY_AFTER = timedelta(minutes=5)
CHOICES = {"repository": "repositories", "category": "categories"}
NO_SUCH = {
    "repository": mark("Nothing in this gold set has that repository."),
    "category": mark("Nothing in this gold set has that category."),
}


@dataclass
class Board:
    project: Project
    selection: Selection
    stored: Leaderboard | None
    job: Job | None  # that is to bring a newer one, or has failed to
    choices: dict[str, list[str]]

    @property
    def pending(self) -> bool:
        return self.job is not None

    @property
    def in_progress(self) -> list[Row]:
        return [] if self.selection.release else in_progress(self.project)

    @cached_property
    def report(self) -> Row:
        if not self.stored:
            return {"prs": 0, "defects": 0, "stale_defects": 0, "runs": []}
        return msgspec.json.decode(self.stored.report, type=Row)

    @cached_property
    def profiles(self) -> dict[str, Row]:
        return msgspec.json.decode(self.stored.profiles, type=dict[str, Row]) if self.stored else {}

    @property
    def names(self) -> list[str]:
        return sorted(run["name"] for run in self.report["runs"])

    def table(self, kind: str) -> Table:
        return Table.load(getattr(self.stored, kind))

    def run(self, name: str | None, *, other_than: str | None = None) -> Row:
        """Without a name, the best tool."""
        for run in (*tools(self.report), *self.report["runs"]):
            if run["name"] != other_than and name in (None, run["name"]):
                return run
        raise ValidationError({"reviewer": tr("This leaderboard has no such reviewer.")})

    def pair(self, a: str | None, b: str | None) -> tuple[Row, Row]:
        if len(self.report["runs"]) < 2:
            raise ValidationError(tr("It takes two reviewers to compare."))
        first = self.run(a, other_than=None if a else b)
        return first, self.run(None if b == first["name"] else b, other_than=first["name"])


def latest(project: Project, selection: Selection = WHOLE, *tables: str) -> Board:
    """The `tables` are read in one statement with the report, so that both are of one revision."""
    if selection.release and not project.releases.filter(pk=selection.release).exists():
        raise Http404
    boards = Leaderboard.objects.filter(project=project)
    whole = stored = _stored(project, selection, tables)
    if selection != selection.unfiltered:
        whole = boards.filter(key=selection.unfiltered.key).only("choices", "revision").first()
    choices = whole.choices if whole else {plural: [] for plural in CHOICES.values()}

    # Only known values get a job, or every typing error would cost a scoring run.
    unknown = [n for n, plural in CHOICES.items() if getattr(selection, n) not in (None, *choices[plural])]
    job = _job(project, selection.unfiltered, whole) if unknown or not whole else None
    if unknown and not job:
        raise ValidationError({name: tr(NO_SUCH[name]) for name in unknown})
    if unknown:
        return Board(project, selection, None, job, choices)
    return Board(project, selection, stored, job or _job(project, selection, stored), choices)


def up_to_date(project: Project, selection: Selection, *tables: str) -> Board | None:
    """Unlike `latest`, it asks for no job."""
    if (stored := _stored(project, selection, tables)) and selection.is_current(stored.revision, project):
        return Board(project, selection, stored, None, stored.choices)
    return None


def _stored(project: Project, selection: Selection, tables: tuple[str, ...]) -> Leaderboard | None:
    unread = {"prs", "defects", "comments", "estimates"} - {*tables}
    return Leaderboard.objects.filter(project=project, key=selection.key).defer(*unread).first()


def _job(project: Project, selection: Selection, stored: Leaderboard | None) -> Job | None:
    if (
        selection.is_current(stored.revision, project)
        if stored
        else not (selection.release or project.revision)
    ):
        return None
    name = SCORE if selection == WHOLE else FILTER
    job = project.jobs.filter(name=name, params=selection.parameters).last()
    if job and (not job.finished or (job.error and timezone.now() - job.created_at < RETRY_AFTER)):
        return job
    return enqueue(project=project, name=name, params=selection.parameters)


def catch_up(project: Project) -> None:
    """For commands, which may have no server: do the leaderboard's job, or wait for the worker that does."""
    while (job := latest(project).job) and not job.finished:
        runner.run(job.pk, recompute)
        time.sleep(0.1)
        project.refresh_from_db()


def in_progress(project: Project) -> list[Row]:
    """The runs that are not in the gold set yet."""
    waiting = admission.runs_in_progress(project)
    return [
        {"name": run.reviewer, "missing_labels": admission.missing_labels(run).count()} for run in waiting
    ]
