"""Finds the jobs that no message leads to: lost ones, a dead worker's, and all of them without Redis."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.db import connection

from annotation.projects.jobs import broker, pulse, queue
from annotation.projects.models import Job

logger = logging.getLogger(__name__)


def oldest_of_each_kind() -> list[Job]:
    jobs = Job.objects.filter(state__in=Job.UNFINISHED).only("project_id", "name").order_by("-id")
    return list({(job.project_id, job.name): job for job in jobs}.values())


def watch(start: Callable[[list[Job]], None], pause: Callable[[], bool]) -> None:
    """Give `start` the jobs that nobody is doing, again and again until `pause` returns False."""
    working = True
    while True:
        try:
            pulse.beat()
            start([job for job in oldest_of_each_kind() if job.is_unattended()])
        except Exception as error:  # no outage may end this
            if working and isinstance(error, broker.BrokerDown):
                logger.warning("Jobs wait for Redis: %s", error)
            elif working:
                logger.exception("Jobs cannot be started")
            working = False
            connection.close()
        else:
            if not working:
                logger.warning("Jobs can be started again")
            working = True
        if not pause():
            return


def resend_for_ever() -> None:
    def resend(jobs: list[Job]) -> None:
        connection.close()  # the worker forks, and its children must not inherit a connection
        for job in jobs:
            queue.send(job)

    def pause() -> bool:
        time.sleep(settings.POLL_SECONDS)
        return True

    watch(resend, pause)
