"""A report as a file: asked for by a person, written by a job, and kept for a while."""

from compression import zstd
from typing import Any

from django.db.models import QuerySet

from annotation.corpus.redaction.policy import UNSETTLED, is_settled, require_settled
from annotation.language import current, tr
from annotation.projects.db.snapshot import snapshot
from annotation.projects.jobs.queue import enqueue
from annotation.projects.jobs.runner import JobFailed, report_progress
from annotation.projects.models import Job, Project, User
from evaluation.reports import reading
from evaluation.reports.estimates import making
from evaluation.reports.models import ReportFile
from evaluation.reports.selection import Selection
from evaluation.scoring import Result
from evaluation.scoring.report.files import FORMATS, write
from evaluation.scoring.report.study import Study

WRITE = "reports.write"
KEPT = 30


def file_jobs(project: Project) -> QuerySet[Job]:
    return project.jobs.filter(name=WRITE)


def request_file(*, project: Project, selection: Selection, format: str, by: User) -> Job:
    require_settled(project)
    reading.latest(project, selection)  # refuses an unknown release or filter
    params = {"format": format, "selection": selection.parameters}
    # A job that has not started will read the newest gold set, so it serves a second click too,
    # if it writes in the asker's language.
    waiting = file_jobs(project).filter(params=params, language=current(), state=Job.State.QUEUED).first()
    return waiting or enqueue(project=project, name=WRITE, params=params, by=by)


def write_file(job: Job) -> dict[str, Any]:
    selection, format = Selection(**job.params["selection"]), job.params["format"]
    report_progress(job, tr("Scoring"))
    with snapshot():
        project = Project.objects.get(pk=job.project_id)
        board = None if FORMATS[format].quotes_all else reading.up_to_date(project, selection, "defects")
        source = board or making.read(project, selection)
    if isinstance(source, reading.Board):
        result = Result(report=source.report, runs={}, defects=[], comments=[])
        studied = Study(source.profiles, {"defects": source.table("defects")})
    else:
        result, studied = making.score(source, job)[0], None
    report_progress(job, tr("Writing the file"))
    title = project.name
    if release := project.releases.filter(pk=selection.release or 0).values_list("name", flat=True).first():
        title = tr("{project}, release {release}", project=title, release=release)
    content = write(format, result, title=title, studied=studied)
    if not is_settled(project, read_at=project.revision):
        raise JobFailed(tr(UNSETTLED), {})
    ReportFile.objects.update_or_create(job=job, defaults={"compressed": zstd.compress(content)})
    if old := list(
        file_jobs(project).filter(id__lte=job.pk).order_by("-id").values_list("pk", flat=True)[KEPT:]
    ):
        file_jobs(project).filter(pk__in=old).delete()
    name = f"{project.slug}-{FORMATS[format].ending}"
    return {"name": name, "bytes": len(content), "revision": project.revision}


def content_of(job: Job) -> bytes:
    require_settled(job.project)
    return zstd.decompress(ReportFile.objects.get(job=job).compressed)
