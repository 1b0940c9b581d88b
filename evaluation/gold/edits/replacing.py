from contextlib import AbstractContextManager, nullcontext

from annotation.projects.models import Project
from evaluation.gold.edits.frame import Target, editing
from evaluation.gold.sheet import NotInGoldSet, Sheet


def replacing(project: Project, pull_id: int) -> AbstractContextManager[object]:
    """When an accepted batch replaces gold labels, their PR's defects follow as after a lead's correction."""
    try:
        return editing(Target(project, pull_id, Sheet.read(project, pull_id).version, by=None))
    except NotInGoldSet:
        return nullcontext()
