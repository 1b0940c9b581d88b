"""The Celery app. Jobs are rows in the database, so a message only has to wake a worker."""

import logging
from threading import Thread
from typing import Any

from celery import Celery
from celery.signals import setup_logging, worker_ready
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

lazy from annotation.projects.jobs import watch

# Celery would take anything else for another kind of broker, and jobs would wait without a word.
if settings.REDIS_URL and not settings.REDIS_URL.startswith(("redis://", "rediss://", "redis+socket://")):
    raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0")

app = Celery("reviewbench", broker=settings.REDIS_URL or "memory://")
app.conf.update(
    task_default_queue="reviewbench",
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_max_memory_per_child=400_000,  # kB: a child that grew during a large job is replaced after it
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={"socket_keepalive": True, "socket_connect_timeout": 5},
    worker_cancel_long_running_tasks_on_connection_loss=False,
)
app.set_default()
app.autodiscover_tasks()


@setup_logging.connect
def _keep_the_log(**_: Any) -> None:
    """Celery replaces the log's handlers, and with them its masking, unless something takes this signal."""


@worker_ready.connect
def _resend_lost_messages(**_: Any) -> None:
    logging.getLogger(__name__).info("The worker is ready")
    Thread(target=watch.resend_for_ever, name="resend", daemon=True).start()
