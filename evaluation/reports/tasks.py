from celery import shared_task

from annotation.projects.jobs import runner
from annotation.projects.projects import SCORE
from evaluation.reports import files, leaderboard
from evaluation.reports.estimates.judging import ask_the_model
from evaluation.reports.estimates.matcher import ASK


@shared_task(name=SCORE)
def score(job_id: int) -> None:
    runner.run(job_id, leaderboard.recompute)


# Under a name of its own, so that the whole leaderboard never queues behind filtered ones.
@shared_task(name=leaderboard.FILTER)
def score_filtered(job_id: int) -> None:
    runner.run(job_id, leaderboard.recompute)


@shared_task(name=files.WRITE)
def write_file(job_id: int) -> None:
    runner.run(job_id, files.write_file)


@shared_task(name=ASK)
def ask(job_id: int) -> None:
    runner.run(job_id, ask_the_model)
