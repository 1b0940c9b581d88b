"""A pull that a lead asked for. Its job holds the order alone, and the worker looks the connection up."""

from functools import partial
from typing import Any

from annotation.projects.errors import Conflict
from annotation.projects.jobs.queue import enqueue
from annotation.projects.jobs.runner import JobFailed, report_progress
from annotation.projects.models import Job, Project, User
from annotation.sources.forges.order import Order, OrderSerializer
from annotation.sources.forges.pulling import pull
from annotation.sources.services import ServiceError, stored_service

PULL = "sources.pull"
PATIENCE = 300  # seconds: other jobs may be waiting for this worker


def queue_pull(*, project: Project, by: User, **order: Any) -> Job:
    try:
        stored_service(project, order["forge"])
    except ServiceError as error:
        raise Conflict(str(error)) from None
    return enqueue(project=project, name=PULL, params=dict(OrderSerializer(order).data), by=by)


def run_pull(job: Job) -> dict[str, Any]:
    form = OrderSerializer(data=job.params)
    form.is_valid(raise_exception=True)
    order = Order.of(form.validated_data)
    try:
        service = stored_service(job.project, order.forge)
    except ServiceError as error:
        raise JobFailed(str(error), {}) from None
    report = partial(report_progress, job)
    result = pull(
        project=job.project, by=job.created_by, service=service, order=order, patience=PATIENCE, report=report
    )
    told = {**vars(result), "lines": result.lines()}
    if result.error():
        raise JobFailed(result.error(), told)
    return told
