import logging
import select
import socket
import time
from contextlib import suppress
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import transaction

from annotation.projects.jobs import broker
from annotation.projects.models import Job, Project, User

logger = logging.getLogger(__name__)


class Bell:
    """An event that forked processes share. Unlike that of `multiprocessing`, a kill cannot jam it."""

    def __init__(self) -> None:
        self._button, self.ringer = socket.socketpair()
        self._button.setblocking(False)
        self.ringer.setblocking(False)

    def set(self) -> None:
        with suppress(BlockingIOError):
            self._button.send(b"!")

    def wait(self) -> bool:
        return bool(select.select([self.ringer], [], [])[0])

    def clear(self) -> None:
        with suppress(BlockingIOError):
            self.ringer.recv(1 << 16)


# Set when a job is queued, for the process that starts them where there is no Redis.
arrived = Bell()

# After a failure Redis is left alone until then, or every request that queues a job would wait for it.
_next_try = 0.0


def enqueue(
    *, project: Project, name: str, params: dict[str, Any] | None = None, by: User | None = None
) -> Job:
    job = Job.objects.create(project=project, name=name, params=params or {}, created_by=by)
    transaction.on_commit(lambda: announce(job))
    return job


def announce(job: Job) -> None:
    global _next_try
    if not settings.REDIS_URL:
        arrived.set()
    elif time.monotonic() >= _next_try:
        try:
            send(job)
        except broker.BrokerDown as error:
            _next_try = time.monotonic() + 10
            logger.warning("Redis did not take job %s. A worker will find it later. %s", job.pk, error)


def send(job: Job) -> None:
    with broker.connected() as connection:
        current_app.send_task(job.name, args=[job.pk], connection=connection, retry=False, ignore_result=True)
