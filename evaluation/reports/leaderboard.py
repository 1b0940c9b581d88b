"""Computing a leaderboard, which only jobs do. The whole one follows every change, the others on demand."""

from typing import Any

import msgspec
from django.utils import timezone

from annotation.corpus.redaction.policy import policy_of
from annotation.projects.db.snapshot import snapshot
from annotation.projects.models import Job, Project
from evaluation.gold import index
from evaluation.reports.estimates import making
from evaluation.reports.models import Leaderboard
from evaluation.reports.selection import WHOLE, Selection
from evaluation.scoring import Linked, Result
from evaluation.scoring.report.study import study

FILTER = "reports.filter"
KEPT = 30  # beside the whole one


def recompute(job: Job) -> dict[str, Any]:
    """One job of a project runs at a time, so a burst of changes costs one computation and some idle jobs."""
    selection = Selection(**job.params)
    with snapshot():
        project = Project.objects.get(pk=job.project_id)
        stored = Leaderboard.objects.filter(project=project, key=selection.key).only("revision").first()
        current = stored and selection.is_current(stored.revision, project)
        inputs = None if current else making.read(project, selection)
    if inputs:
        result, record = making.score(inputs, job)
        if selection == WHOLE:
            index.rebuild(project, result if inputs.is_gold else Linked(defects=[], comments=[]))
        store(project, selection, result, record.dump())
    project.jobs.filter(name=job.name, params=job.params, id__lt=job.pk).delete()
    return {"revision": project.revision}


def store(project: Project, selection: Selection, result: Result, estimates: bytes = b"") -> None:
    """`result` was computed at `project.revision`, and replaces only what is older."""
    profiles, tables = study(result)
    if project.revision < policy_of(project).masked_at:  # its text has been masked since
        return
    values = {
        "revision": project.revision,
        "computed_at": timezone.now(),
        "choices": {
            "repositories": sorted({name for run in result.report["runs"] for name in run["by_repository"]}),
            "categories": sorted(tables["defects"].columns["category"].values),
        },
        "profiles": msgspec.json.encode(profiles).decode(),
        "report": msgspec.json.encode(result.report).decode(),
        "estimates": estimates,
        **{kind: table.dump() for kind, table in tables.items()},
    }
    boards = Leaderboard.objects.filter(project=project)
    if not boards.filter(key=selection.key, revision__lt=project.revision).update(**values):
        boards.only("pk").get_or_create(project=project, key=selection.key, defaults=values)
    if old := list(
        boards.exclude(key=WHOLE.key).order_by("-computed_at").values_list("pk", flat=True)[KEPT:]
    ):
        boards.filter(pk__in=old).delete()
