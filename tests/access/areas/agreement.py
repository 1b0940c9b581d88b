from annotation.agreement.models import Case
from tests.access.rules import ANNOTATORS, LEAD, url

JUDGES = LEAD | {"arbitrator"}

URLS = {
    "agreement": url(judging=True, get=JUDGES),
    "differences": url(judging=True, get=JUDGES),
    "case": url("case", True, get=JUDGES | {"first"}),
    "case-diff": url("case", True, get=JUDGES | {"first"}),
    "api-case": url("case", True, get=JUDGES | {"first"}),
    "my-results": url(judging=True, get=ANNOTATORS),
    "api-agreement": url(judging=True, get=JUDGES),
    "api-differences": url(judging=True, get=JUDGES),
    "api-my-results": url(judging=True, get=ANNOTATORS),
    "api-overruled": url(judging=True, get=ANNOTATORS),
}


def furnish(world):
    """As if the spot check of the accepted batch had overruled `first` alone."""
    project, first = world.team.project, world.team.first.user
    tasks = project.batches.get(number=1).tasks
    check = tasks.filter(queue="spot-check").first()
    said = {"letters": "PP", "final": "P", "settled_by": "spot_check", "decision": check}
    case = Case.objects.create(project=project, batch=1, version=1, comment=check.comment, **said)
    case.overruled.create(user=first, task=tasks.get(comment=check.comment, assignee=first), label="P")
    world.ids["case"] = case.pk
