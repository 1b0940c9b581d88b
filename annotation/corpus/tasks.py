from celery import shared_task

from annotation.corpus import uploads
from annotation.projects.jobs import runner


@shared_task(name=uploads.IMPORT)
def import_files(job_id: int) -> None:
    runner.run(job_id, uploads.run_import)
