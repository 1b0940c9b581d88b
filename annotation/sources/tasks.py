from celery import shared_task

from annotation.projects.jobs import runner
from annotation.sources.chat.jobs import REVIEW, run_review
from annotation.sources.forges import jobs


@shared_task(name=jobs.PULL)
def pull_reviews(job_id: int) -> None:
    runner.run(job_id, jobs.run_pull)


@shared_task(name=REVIEW)
def run_model(job_id: int) -> None:
    runner.run(job_id, run_review)
