"""Which matcher a project uses."""

from annotation.projects.models import Job, Project
from evaluation.scoring import match_by_text
from evaluation.scoring.steps import Classify


def matcher_for(project: Project, job: Job) -> Classify:
    """The classify step for one job, which makes both its estimates and their measured accuracy with it."""
    return match_by_text
