from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.utils import translation

from annotation.projects.models import Job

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
    Job.objects.filter(pk=job.pk).update(progress=text)


def _attempt(job: Job, work: Work) -> None:
    if job.attempts >= MAX_ATTEMPTS:
        _finish(job, {}, f"Its worker stopped {MAX_ATTEMPTS} times. It may be short of memory or disk space.")
        return
    Job.objects.filter(pk=job.pk).update(state=Job.State.RUNNING, attempts=job.attempts + 1)
    try:
        _finish(job, work(job))
    except JobFailed as failure:
        _finish(job, failure.result, str(failure))
    except (OperationalError, InterfaceError):
        raise  # the database is at fault, not the job, which stays to be tried again
    except Exception:
        _finish(job, {}, "It met an unexpected error. The worker's log has the cause.")
        raise


@transaction.atomic
def _finish(job: Job, result: dict[str, Any], error: str = "") -> None:
    state = Job.State.FAILED if error else Job.State.DONE
    Job.objects.filter(pk=job.pk).update(state=state, result=result, error=error, progress="")
    job.files.only("pk").delete()
