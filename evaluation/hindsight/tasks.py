from collections.abc import Callable
from functools import partial
from typing import Any

from celery import shared_task
from django.core.exceptions import ValidationError

from annotation.corpus.clones import allowed_clone
from annotation.corpus.records import BadInput
from annotation.language import tr
from annotation.projects.jobs import runner
from annotation.projects.models import Job
from evaluation.hindsight import reading

READ, SEARCH = "hindsight.read", "hindsight.search"


@shared_task(name=READ)
def read_clone(job_id: int) -> None:
    runner.run(job_id, partial(_with_clone, reading.read_clone))


@shared_task(name=SEARCH)
def search_clone(job_id: int) -> None:
    runner.run(job_id, partial(_with_clone, reading.search_clone))


def _with_clone(work: Callable[..., dict[str, Any]], job: Job) -> dict[str, Any]:
    options = dict(job.params)
    try:
        repo = allowed_clone(options.pop("clone"))  # again, since the list may have changed while it waited
        progress = partial(runner.report_progress, job)
        return work(project=job.project, repo=repo, by=job.created_by, progress=progress, **options)
    except ValidationError as error:
        raise runner.JobFailed(" ".join(error.messages), {}) from None
    except BadInput as error:
        raise runner.JobFailed(tr("Nothing was changed."), {"lines": [*map(str, error.problems)]}) from None
