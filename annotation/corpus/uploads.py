"""An import from the browser or the API: stored with a job, and read by a worker."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from django.db import transaction

from annotation.corpus.formats import OPTIONS, InputFile, read_dataset
from annotation.corpus.formats.values import quoting_whole_values
from annotation.corpus.importing import import_dataset
from annotation.corpus.records import BadInput
from annotation.corpus.redaction.incoming import safe_problems, safe_texts
from annotation.corpus.redaction.sealing import seal, unseal
from annotation.language import tr
from annotation.projects.jobs.queue import enqueue
from annotation.projects.jobs.runner import JobFailed, report_progress
from annotation.projects.models import Job, JobFile, Project, User

IMPORT = "corpus.import"


def queue_import(
    *, project: Project, by: User, files: Mapping[str, Sequence[InputFile]], **options: Any
) -> Job:
    """`files` and `options` are the arguments of `read_dataset`, with `relabel` and `dry_run`."""
    packed = [(field, file.name, seal(file.read())) for field in files for file in files[field]]
    with transaction.atomic():
        params = {**options, "names": [name for _, name, _ in packed]}
        job = enqueue(project=project, name=IMPORT, params=params, by=by)
        for field, name, sealed in packed:
            JobFile.objects.create(job=job, field=field, name=name, sealed=sealed)
    return job


def run_import(job: Job) -> dict[str, Any]:
    files: dict[str, Any] = defaultdict(list)
    for file in job.files.order_by("id"):
        files[file.field].append(InputFile(file.name, unseal(file.sealed)))
    option = job.params.get
    try:
        with quoting_whole_values():
            report_progress(job, tr("Reading the files"))
            dataset = read_dataset(**files, **{name: option(name) for name in OPTIONS})
            report_progress(job, tr("Storing {n:,} comments", n=len(dataset.comments)))
            summary = import_dataset(
                project=job.project,
                dataset=dataset,
                by=job.created_by,
                relabel=option("relabel", False),
                dry_run=option("dry_run", False),
            )
    except BadInput as error:
        problems = [problem._asdict() for problem in safe_problems(job.project, error.problems)]
        raise JobFailed(
            tr("Nothing was imported. Mend these rows and try again."), {"problems": problems}
        ) from None
    safe = safe_texts(job.project, dataset.notes)
    return {**asdict(summary), "lines": summary.lines(), "notes": [safe[note] for note in dataset.notes]}
