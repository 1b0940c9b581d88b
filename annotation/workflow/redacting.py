"""What people wrote while labelling. The history cannot be rewritten, so it is masked as it is shown."""

from annotation.corpus.redaction.policy import masker_of
from annotation.corpus.redaction.registry import holders
from annotation.corpus.redaction.sweep import Sweep
from annotation.projects.models import Project
from annotation.workflow.models import Flag, Reply, Task


def masked(project: Project, text: str | None) -> str:
    """As it is stored. Most answers have no note, and cost no query here."""
    return masker_of(project).value(text) if text else ""


@holders.register
def mask_remarks(sweep: Sweep) -> None:
    project = sweep.project
    sweep.rows(Task.objects.filter(batch__project=project), "reason")
    sweep.rows(Reply.objects.filter(task__batch__project=project), "text")
    sweep.rows(Flag.objects.filter(comment__project=project), "reason")
    sweep.rows(project.batches.all(), "note")
