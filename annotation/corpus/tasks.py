from celery import shared_task

from annotation.corpus import uploads
from annotation.corpus.redaction import changes
from annotation.projects.jobs import runner


@shared_task(name=uploads.IMPORT)
def import_files(job_id: int) -> None:
    runner.run(job_id, uploads.run_import)


@shared_task(name=changes.REDACT)
def redact(job_id: int) -> None:
    runner.run(job_id, changes.run_redaction)
