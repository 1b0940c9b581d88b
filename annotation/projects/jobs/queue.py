import logging
import threading
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import transaction
from kombu.exceptions import OperationalError

from annotation.projects.models import Job, Project, User

logger = logging.getLogger(__name__)

# Set when a job is queued, for the thread that runs them where there is no Redis.
arrived = threading.Event()

# A request must not hang on a broker that is down or frozen.
IMPATIENT = {"socket_timeout": 2, "socket_connect_timeout": 2, "max_retries": 0}


def enqueue(
    *, project: Project, name: str, params: dict[str, Any] | None = None, by: User | None = None
) -> Job:
    job = Job.objects.create(project=project, name=name, params=params or {}, created_by=by)
    transaction.on_commit(lambda: announce(job))
    return job


def announce(job: Job) -> None:
    if not settings.REDIS_URL:
        arrived.set()
        return
    try:
        with current_app.connection_for_write(settings.REDIS_URL, transport_options=IMPATIENT) as broker:
            current_app.send_task(job.name, args=[job.pk], connection=broker, retry=False, ignore_result=True)
    except OperationalError as error:
        logger.warning(
            "Redis did not take job %s (%s). A worker will find it in the database.", job.pk, error
        )
