"""The Celery app. Jobs are rows in the database, so a message only has to wake a worker."""

from threading import Thread
from typing import Any

from celery import Celery
from celery.signals import worker_ready
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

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
)
app.set_default()
app.autodiscover_tasks()


@worker_ready.connect
def _resend_lost_messages(**_: Any) -> None:
    from annotation.projects.jobs import watch

    Thread(target=watch.resend_for_ever, name="resend", daemon=True).start()
