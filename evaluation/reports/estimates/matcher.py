"""Which matcher a project uses."""

from django.db import transaction

from annotation.language import mark
from annotation.projects.errors import Conflict
from annotation.projects.locking import lock
from annotation.projects.models import Event, Job, Project, User
from annotation.projects.projects import figures_changed
from annotation.sources.chat.client import KIND
from annotation.sources.services import ServiceError, stored_service
from evaluation.reports.models import ModelJudge, ModelVerdict
from evaluation.scoring import match_by_text
from evaluation.scoring.matcher.judge import Judge
from evaluation.scoring.steps import Classify

ASK = "reports.ask"


def matcher_for(project: Project, job: Job) -> Classify:
    """The classify step for one job, which makes both its estimates and their measured accuracy with it."""
    if chosen := ModelJudge.objects.filter(project=project).first():
        answers = dict(ModelVerdict.objects.filter(project=project).values_list("key", "verdict"))
        return Judge(chosen.model, answers, chosen.only_uncertain)  # stored text is masked already
    return match_by_text


@transaction.atomic
def choose_matcher(*, project: Project, by: User, model: str, only_uncertain: bool) -> None:
    """No `model` means the text matcher. Choosing again asks once more what had failed."""
    lock(project)
    ModelJudge.objects.filter(project=project).delete()
    if model:
        try:
            stored_service(project, KIND)
        except ServiceError as error:
            raise Conflict(str(error)) from None
        ModelJudge.objects.create(project=project, model=model, only_uncertain=only_uncertain)
        ModelVerdict.objects.filter(project=project, verdict="").delete()
    detail = {"model": model, "only_uncertain": only_uncertain} if model else {}
    Event.objects.create(project=project, actor=by, action=mark("chose a matcher"), detail=detail)
    figures_changed(project)


def matcher_state(project: Project) -> dict[str, object]:
    chosen, job = ModelJudge.objects.filter(project=project).first(), project.jobs.filter(name=ASK).last()
    return {
        "model": chosen.model if chosen else "",
        "only_uncertain": chosen.only_uncertain if chosen else True,
        "asking": bool(chosen and job and not job.finished),
        "error": job.error if chosen and job else "",
        "failed": ModelVerdict.objects.filter(project=project, verdict="").count() if chosen else 0,
    }
