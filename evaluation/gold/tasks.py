from celery import shared_task

from annotation.projects.jobs import runner
from evaluation.gold import comparing, freezing


@shared_task(name=freezing.FREEZE)
def freeze(job_id: int) -> None:
    runner.run(job_id, freezing.run_freeze)


@shared_task(name=comparing.COMPARE)
def compare(job_id: int) -> None:
    runner.run(job_id, comparing.run_comparison)
