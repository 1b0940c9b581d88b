"""Finds the jobs that no message leads to: lost ones, a dead worker's, and all of them without Redis."""

import logging
import time
from collections.abc import Callable

from celery import current_app
from django.db import connection

from annotation.projects.jobs import queue
from annotation.projects.models import Job

logger = logging.getLogger(__name__)


def _oldest_of_each_kind() -> list[Job]:
    jobs = Job.objects.filter(state__in=Job.UNFINISHED).only("project_id", "name").order_by("-id")
    return list({(job.project_id, job.name): job for job in jobs}.values())


def run_waiting() -> None:
    """Run the Celery tasks of all unfinished jobs in this thread."""
    for job in _oldest_of_each_kind():
        current_app.tasks[job.name](job.pk)


def resend_waiting() -> None:
    for job in _oldest_of_each_kind():
        queue.announce(job)
    connection.close()  # the worker forks, and its children must not inherit a connection


def run_for_ever() -> None:
    def pause() -> None:
        queue.arrived.wait(1)  # commands queue jobs from other processes
        queue.arrived.clear()

    _repeat(run_waiting, pause)


def resend_for_ever() -> None:
    _repeat(resend_waiting, lambda: time.sleep(5))


def _repeat(step: Callable[[], None], pause: Callable[[], None]) -> None:
    while True:
        try:
            step()
        except Exception:  # one job's fault, or a database restart, must not end the thread
            logger.exception("A background job failed")
            connection.close()
        pause()
