"""The leaderboard is computed by a job and only read by pages."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec

from annotation.corpus import admission
from annotation.projects.db.snapshot import snapshot
from annotation.projects.models import Job, Project
from annotation.projects.projects import SCORE
from evaluation.gold import index
from evaluation.gold.contents import Contents, scoring_settings
from evaluation.reports.models import Leaderboard
from evaluation.scoring import score


def recompute(job: Job) -> dict[str, Any]:
    """One job of a project runs at a time, so a burst of changes costs one computation and some idle jobs."""
    with snapshot():
        project = Project.objects.get(pk=job.project_id)
        fresh = Leaderboard.objects.filter(project=project, revision__gte=project.revision).exists()
        dataset = None if fresh else Contents.gold(project).dataset()
    if dataset:
        result = score(dataset, scoring_settings(project))
        index.rebuild(project, result)
        report = msgspec.json.encode(result.report).decode()
        Leaderboard.objects.update_or_create(
            project=project, defaults={"revision": project.revision, "report": report}
        )
    project.jobs.filter(name=SCORE, id__lt=job.pk).delete()
    return {"revision": project.revision}


@dataclass
class Latest:
    report: dict[str, Any]
    pending: bool
    computed_at: datetime | None = None


def latest(project: Project) -> Latest:
    if stored := Leaderboard.objects.filter(project=project).first():
        return Latest(
            msgspec.json.decode(stored.report), stored.revision < project.revision, stored.computed_at
        )
    return Latest({"prs": 0, "defects": 0, "stale_defects": 0, "runs": []}, project.revision > 0)


def in_progress(project: Project) -> list[dict[str, Any]]:
    """The runs that are not in the gold set yet."""
    waiting = project.runs.exclude(pk__in=admission.gold_runs(project)).order_by("reviewer")
    return [
        {"name": run.reviewer, "missing_labels": admission.missing_labels(run).count()} for run in waiting
    ]
