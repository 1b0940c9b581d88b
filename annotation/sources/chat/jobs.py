"""A run that a lead asked for. Its job holds the order alone, and the worker looks the connection up."""

from dataclasses import asdict
from typing import Any

from annotation.language import tr
from annotation.projects.errors import Conflict
from annotation.projects.jobs.queue import enqueue
from annotation.projects.jobs.runner import JobFailed, report_progress
from annotation.projects.models import Job, Project, User
from annotation.sources.chat.client import KIND
from annotation.sources.chat.order import Order
from annotation.sources.chat.reviewing import review
from annotation.sources.chat.storing import still_to_review
from annotation.sources.services import ServiceError, stored_service

REVIEW = "sources.review"


def queue_review(*, project: Project, by: User, order: Order) -> Job:
    try:
        stored_service(project, KIND)
    except ServiceError as error:
        raise Conflict(str(error)) from None
    still_to_review(project, order)  # what is wrong with the order is better said in the form
    return enqueue(project=project, name=REVIEW, params=asdict(order), by=by)


def run_review(job: Job) -> dict[str, Any]:
    def report(progress: str) -> None:
        if not job.project.connections.filter(kind=KIND, base_url=service.base_url).exists():
            raise ServiceError(tr("The endpoint was disconnected or changed."))
        report_progress(job, progress)

    try:
        service = stored_service(job.project, KIND)
        order = Order(**job.params)
        outcome = review(project=job.project, by=job.created_by, service=service, order=order, report=report)
    except (Conflict, ServiceError) as error:
        raise JobFailed(str(error), {}) from None
    result = {**asdict(outcome), "lines": outcome.lines()}
    if outcome.error():
        raise JobFailed(outcome.error(), result)
    return result
