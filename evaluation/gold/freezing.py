"""Making a release."""

from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import transaction

from annotation.corpus import admission
from annotation.corpus.models import PullRequest
from annotation.corpus.redaction.policy import require_settled
from annotation.language import mark, tr
from annotation.projects.db.snapshot import snapshot
from annotation.projects.errors import Conflict
from annotation.projects.jobs.queue import enqueue
from annotation.projects.jobs.runner import JobFailed
from annotation.projects.locking import lock
from annotation.projects.models import Event, Job, Project, User
from evaluation.gold.completeness import COMPLETE, with_parts
from evaluation.gold.contents import Contents
from evaluation.gold.frozen import Frozen
from evaluation.gold.models import Release, ReleasedPull
from evaluation.scoring import score
from evaluation.scoring.phrases import sentences

FREEZE = "gold.freeze"
LONGEST_NAME = 100


@transaction.atomic
def request_release(*, project: Project, name: str, complete_only: bool, by: User) -> Job:
    lock(project)
    require_settled(project)
    _check_name(project, name)
    if any(job.params["name"] == name for job in project.jobs.filter(name=FREEZE, state__in=Job.UNFINISHED)):
        raise Conflict(tr("A release of this name is being frozen."))
    _contents(project, complete_only)
    return enqueue(project=project, name=FREEZE, params={"name": name, "complete_only": complete_only}, by=by)


def run_freeze(job: Job) -> dict[str, Any]:
    """A job that lost its worker after storing the release finds it again."""
    try:
        release = Release.objects.filter(job=job).first() or create_release(
            project=job.project, by=job.created_by, job=job, **job.params
        )
    except Conflict as conflict:
        raise JobFailed(str(conflict), {}) from None
    return {"release": release.pk, "hash": release.hash}


def create_release(
    *, project: Project, name: str, complete_only: bool = False, by: User | None, job: Job | None = None
) -> Release:
    """Scoring takes seconds, so it reads a snapshot and locks the project only to store the result."""
    _check_name(project, name)
    with snapshot():
        project.refresh_from_db()
        frozen = Frozen.read(project, _contents(project, complete_only))
        gold = admission.gold_pulls(project)
        retired = gold.exclude(retired=None).count()
        left_out = {"retired_prs": retired, "incomplete_prs": gold.count() - retired - len(frozen.pulls)}
    frozen.keep_links()
    report = score(frozen.dataset(), frozen.settings).report
    counts = {key: report[key] for key in ("prs", "defects", "unconfirmed_links", "unverified_defects")}
    release = Release(
        project=project,
        name=name,
        hash=frozen.hash(),
        created_by=by,
        job=job,
        complete_only=complete_only,
        provisional=report["provisional"],
        counts=counts | left_out | {"runs": len(report["runs"])},
        guideline=frozen.guideline,
        guideline_version=project.guideline_version,
        settings=report["settings"],
        runs=msgspec.to_builtins(frozen.runs),
        report=msgspec.json.encode(report).decode(),
    )
    pulls = [ReleasedPull(release=release, pull_id=pull.pk, packed=pull.pack()) for pull in frozen.pulls]
    with transaction.atomic():
        read_at = project.revision
        lock(project)
        require_settled(project, read_at=read_at)
        _check_name(project, name)
        release.save()
        ReleasedPull.objects.bulk_create(pulls, 500)
        PullRequest.objects.filter(pk__in=release.pulls.values("pull"), released=False).update(released=True)
        detail = {"name": name, "hash": release.hash[:12], "prs": report["prs"]}
        Event.objects.create(project=project, actor=by, action=mark("made a release"), detail=detail)
    return release


def _contents(project: Project, complete_only: bool) -> Contents:
    pulls = project.pulls.filter(retired=None)
    if complete_only:
        pulls = pulls.filter(pk__in=with_parts(project, pulls).filter(COMPLETE).values("pk"))
    contents = Contents.gold(project, among=pulls)
    if not contents.pulls.exists():
        why = tr("No PR is left for this release. It takes the gold set's PRs that are not retired.")
        raise Conflict(sentences([why, tr("Of these, none is complete.")]) if complete_only else why)
    return contents


def _check_name(project: Project, name: str) -> None:
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable() and name == name.strip()):
        message = tr(
            "A name is one line of 1 to {n} characters, with no space at either end.", n=LONGEST_NAME
        )
        raise ValidationError({"name": message})
    if project.releases.filter(name=name).exists():
        raise Conflict(
            tr("There is a release of this name already. Releases never change, so choose another.")
        )
