"""A release beside another, or beside the current gold set. That takes scoring, so the site asks a job."""

from typing import Any

import msgspec
from django.db import transaction

from annotation.language import mark, tr
from annotation.projects.db.snapshot import snapshot
from annotation.projects.jobs.queue import enqueue
from annotation.projects.models import Job, Project, User
from evaluation.gold.contents import Contents
from evaluation.gold.differences import KINDS, differences
from evaluation.gold.frozen import Frozen
from evaluation.gold.models import Release
from evaluation.gold.releases import thaw
from evaluation.scoring import score

COMPARE = "gold.compare"
KEPT = 20  # finished comparisons of a project
FIGURES = {
    "rank": mark("Rank"),
    "hits": mark("Hits"),
    "f1": "F1",
    "precision": mark("Precision"),
    "recall": mark("Recall"),
    "fpir": "FPIR",
    "cer": "CER",
}


@transaction.atomic
def request_comparison(*, before: Release, after: Release | None, by: User) -> Job:
    params = {"before": before.pk, "after": after and after.pk}
    jobs = before.project.jobs.filter(name=COMPARE)
    old = jobs.exclude(state__in=Job.UNFINISHED).order_by("-id").values_list("id", flat=True)[KEPT:]
    jobs.filter(pk__in=list(old)).delete()
    waiting = next((job for job in jobs.filter(state=Job.State.QUEUED) if job.params == params), None)
    return waiting or enqueue(project=before.project, name=COMPARE, params=params, by=by)


def run_comparison(job: Job) -> dict[str, Any]:
    releases = job.project.releases
    return compare(releases.get(pk=job.params["before"]), releases.filter(pk=job.params["after"]).first())


def compare(before: Release, after: Release | None) -> dict[str, Any]:
    """Without `after`, with the gold set as it is now, retired and incomplete PRs included."""
    new = thaw(after) if after else _current(before.project)
    reports = before.figures, after.figures if after else score(new.dataset(), new.settings).report
    changes = differences(thaw(before), new)
    return {
        "before": _side(before.name, before.hash, reports[0]),
        "after": _side(after.name if after else None, after.hash if after else new.hash(), reports[1]),
        "runs": _runs(*reports),
        "counts": {kind: sum(change.kind == kind for change in changes) for kind in KINDS},
        "changes": msgspec.to_builtins(changes),
    }


def _current(project: Project) -> Frozen:
    with snapshot():
        project.refresh_from_db()
        frozen = Frozen.read(project, Contents.gold(project))
    frozen.keep_links()
    return frozen


def _side(name: str | None, digest: str, report: dict[str, Any]) -> dict[str, Any]:
    return {"name": name, "hash": digest, **{key: report[key] for key in ("prs", "defects", "provisional")}}


def _runs(*reports: dict[str, Any]) -> list[dict[str, Any]]:
    old, new = ({run["name"]: run for run in report["runs"]} for report in reports)

    def figure(name: str, key: str) -> dict[str, float | None]:
        a, b = old.get(name, {}).get(key), new.get(name, {}).get(key)
        return {"before": a, "after": b, "change": None if a is None or b is None else b - a}

    return [{"name": name, **{key: figure(name, key) for key in FIGURES}} for name in {**new, **old}]


def in_words(figure: dict[str, float | None]) -> dict[str, str]:
    """One of a run's figures. `change` is empty where it is too small to show."""
    digits = 0 if any(isinstance(value, int) for value in figure.values()) else 2
    words = {side: tr("n/a") if value is None else f"{value:.{digits}f}" for side, value in figure.items()}
    moved = figure["change"] and words["before"] != words["after"]
    return words | {"change": f"{figure['change']:+.{digits}f}" if moved else ""}
