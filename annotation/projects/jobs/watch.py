"""Finds the jobs that no message leads to: lost ones, a dead worker's, and all of them without Redis."""

import logging
import time
from collections.abc import Callable
from threading import Thread

from celery import current_app
from django.db import connection

from annotation.projects.jobs import queue
from annotation.projects.models import Job

logger = logging.getLogger(__name__)


def oldest_of_each_kind() -> list[Job]:
    jobs = Job.objects.filter(state__in=Job.UNFINISHED).only("project_id", "name").order_by("-id")
    return list({(job.project_id, job.name): job for job in jobs}.values())


def resend_waiting() -> None:
    for job in oldest_of_each_kind():
        queue.announce(job)
    connection.close()  # the worker forks, and its children must not inherit a connection


def run_for_ever() -> None:
    """Each project's jobs of one name get a thread, so that a slow model holds up no leaderboard."""
    threads: dict[tuple[int, str], Thread] = {}

    def start_waiting() -> None:
        for job in oldest_of_each_kind():
            if not ((thread := threads.get((job.project_id, job.name))) and thread.is_alive()):
                threads[job.project_id, job.name] = thread = Thread(
                    target=_run_apart, args=[job], daemon=True
                )
                thread.start()

    def pause() -> None:
        queue.arrived.wait(1)  # commands queue jobs from other processes
        queue.arrived.clear()

    _repeat(start_waiting, pause)


def _run_apart(job: Job) -> None:
    try:
        current_app.tasks[job.name](job.pk)
    except Exception:
        logger.exception("Job %s failed", job.pk)
    finally:
        connection.close()


def resend_for_ever() -> None:
    _repeat(resend_waiting, lambda: time.sleep(5))


def _repeat(step: Callable[[], None], pause: Callable[[], None]) -> None:
    while True:
        try:
            step()
        except Exception:  # a database restart must not end the thread
            logger.exception("The waiting jobs could not be read")
            connection.close()
        pause()
