"""Jobs without Redis. Each gets a process, so it shares no GIL with requests and returns its memory."""

import logging
import multiprocessing
import signal
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from celery import current_app
from django.conf import settings
from django.db import connection

from annotation.projects.jobs import queue, watch
from annotation.projects.models import Job

logger = logging.getLogger(__name__)


def run_jobs(carry_on: Callable[[], bool]) -> None:
    """Call this in a process with one thread. Jobs of different names or projects run side by side."""
    children: dict[tuple[int, str], BaseProcess] = {}

    def start(jobs: list[Job]) -> None:
        for job in jobs:
            if (kind := (job.project_id, job.name)) not in children:
                connection.close()  # a child must not inherit it
                child = multiprocessing.get_context("fork").Process(target=_run, args=[job])
                child.start()
                children[kind] = child

    def pause() -> bool:
        # Commands and other servers cannot ring the bell, hence the timeout.
        wait([queue.arrived.ringer, *(child.sentinel for child in children.values())], settings.POLL_SECONDS)
        queue.arrived.clear()
        for kind, child in list(children.items()):
            if wait([child.sentinel], 0):
                children.pop(kind).join()
                if child.exitcode and carry_on():
                    logger.warning("The process for %s ended with status %s", kind[1], child.exitcode)
                    time.sleep(settings.POLL_SECONDS)  # what ended it may well end the next
        return carry_on()

    try:
        watch.watch(start, pause)
    finally:
        for child in children.values():
            child.kill()


def _run(job: Job) -> None:
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    try:
        current_app.tasks[job.name](job.pk)
    except Exception:
        logger.exception("Job %s (%s) stopped", job.pk, job.name)
        sys.exit(1)
    finally:
        connection.close()
