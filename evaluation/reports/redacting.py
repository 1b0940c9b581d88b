from annotation.corpus.redaction.registry import holders
from annotation.corpus.redaction.sweep import Sweep
from annotation.projects.models import Job
from evaluation.reports.files import file_jobs
from evaluation.reports.models import Leaderboard


@holders.register
def drop_reports(sweep: Sweep) -> None:
    """They hold excerpts, in which a value may be cut in two. All of them can be computed again."""
    Leaderboard.objects.filter(project=sweep.project).delete()
    file_jobs(sweep.project).exclude(state__in=Job.UNFINISHED).delete()
