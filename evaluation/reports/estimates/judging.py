"""The job that asks a project's model. It is not the one that scores, so no leaderboard waits for it."""

from typing import Any

from django.db import transaction

from annotation.corpus.redaction.policy import require_settled
from annotation.language import tr
from annotation.projects.db.snapshot import snapshot
from annotation.projects.errors import Conflict
from annotation.projects.jobs.runner import JobFailed, report_progress
from annotation.projects.models import Job, Project
from annotation.projects.projects import figures_changed
from annotation.sources.chat.client import KIND
from annotation.sources.services import ServiceError, stored_service
from evaluation.reports.estimates import making
from evaluation.reports.estimates.asking import ask
from evaluation.reports.estimates.matcher import matcher_for
from evaluation.reports.models import ModelJudge, ModelVerdict
from evaluation.reports.selection import WHOLE
from evaluation.scoring.matcher.judge import Judge


def ask_the_model(job: Job) -> dict[str, Any]:
    with snapshot():
        project = Project.objects.get(pk=job.project_id)
        inputs, judge = making.read(project, WHOLE)._replace(accuracy=None), matcher_for(project, job)
    if not (isinstance(judge, Judge) and inputs.waiting.runs):
        return {"asked": 0}
    making.by_model(inputs, WHOLE.score(inputs.basis, inputs.settings), judge)

    asked = 0
    try:
        service = stored_service(project, KIND)
        require_settled(project, read_at=project.revision)
        for key, verdict in ask(service, judge.model, judge.unanswered):
            ModelVerdict.objects.update_or_create(project=project, key=key, defaults={"verdict": verdict})
            asked += 1
            report_progress(job, tr("Asked {asked:,} of {total:,}", asked=asked, total=len(judge.unanswered)))
            require_settled(project, read_at=project.revision)
            still_chosen = ModelJudge.objects.filter(project=project, model=judge.model).exists()
            if not still_chosen or stored_service(project, KIND) != service:
                break
    except (Conflict, ServiceError) as error:
        raise JobFailed(str(error), {"asked": asked}) from None
    if asked:
        with transaction.atomic():
            figures_changed(project)
    return {"asked": asked}
