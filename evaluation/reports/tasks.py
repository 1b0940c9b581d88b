from celery import shared_task

from annotation.projects.jobs import runner
from annotation.projects.projects import SCORE
from evaluation.reports import leaderboard


@shared_task(name=SCORE)
def score(job_id: int) -> None:
    runner.run(job_id, leaderboard.recompute)
