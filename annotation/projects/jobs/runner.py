import logging
import time
from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.utils import translation

from annotation.language import tr
from annotation.projects.db.outage import outage_behind
from annotation.projects.models import Job

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3

Work = Callable[[Job], dict[str, Any]]


class JobFailed(Exception):
    """The job cannot succeed, for a reason that its owner can mend."""

    def __init__(self, message: str, result: dict[str, Any]) -> None:
        super().__init__(message)
        self.result = result


def run(job_id: int, work: Work) -> None:
    """Do the unfinished jobs of this one's project and name, oldest first. Safe to call any number of times.

    The lock dies with its process, so a running job whose lock is free has lost its worker and starts again.
    """
    unfinished = Job.objects.filter(state__in=Job.UNFINISHED).order_by("id")
    if first := unfinished.filter(pk=job_id).first():
        with first.lock() as taken:
            while taken and (job := unfinished.filter(project=first.project_id, name=first.name).first()):
                with translation.override(job.language):
                    _attempt(job, work)


def report_progress(job: Job, text: str) -> None:
    Job.objects.filter(pk=job.pk).update(progress=text[:200])


def _attempt(job: Job, work: Work) -> None:
    if job.attempts >= MAX_ATTEMPTS:
        error = tr("Its worker stopped {n} times. It may be short of memory or disk space.", n=MAX_ATTEMPTS)
        _finish(job, {}, error)
        logger.error("Job %s (%s) is given up after %s attempts", job.pk, job.name, job.attempts)
        return
    Job.objects.filter(pk=job.pk).update(state=Job.State.RUNNING, attempts=job.attempts + 1)
    about = f"Job {job.pk} ({job.name}, project {job.project.slug}, attempt {job.attempts + 1})"
    logger.info("%s began", about)
    began = time.monotonic()
    try:
        _finish(job, work(job))
        logger.info("%s was done in %.1f s", about, time.monotonic() - began)
    except JobFailed as failure:
        _finish(job, failure.result, str(failure))
        logger.info("%s failed, and its page says why", about)  # the reason may quote the input
    except Exception as error:
        if not outage_behind(error):  # which is not the job's fault, so it stays to be tried again
            _finish(job, {}, tr("It met an unexpected error. The worker's log has the cause."))
        raise


@transaction.atomic
def _finish(job: Job, result: dict[str, Any], error: str = "") -> None:
    state = Job.State.FAILED if error else Job.State.DONE
    Job.objects.filter(pk=job.pk).update(state=state, result=result, error=error, progress="")
    job.files.only("pk").delete()
