from annotation.practice.models import Attempt
from tests.access.rules import ANNOTATORS, LEAD, Call, url

FIRST = frozenset({"first"})

URLS = {
    "practice": url(judging=True, get=ANNOTATORS),
    "practice-next": url(judging=True, post=ANNOTATORS),
    "practice-card": url("exercise", True, get=FIRST),
    "practice-diff": url("exercise", True, get=FIRST),
    "practice-results": url(judging=True, get=LEAD),
    "api-practice": url(judging=True, get=ANNOTATORS, post=Call(ANNOTATORS, status=409)),
    "api-practice-next": url(judging=True, post=ANNOTATORS),
    "api-practice-answer": url("exercise", True, put=Call(FIRST, {"label": "S"})),
    "api-practice-results": url(get=LEAD),
    "api-practice-waiver": url(put=LEAD, delete=LEAD),
}


def furnish(world):
    """An attempt from before `first` began to label."""
    team = world.team
    attempt = Attempt.objects.create(
        member=team.first.member, size=1, pass_percent=80, answered=1, passed=False
    )
    gold = team.project.comments.filter(label="P", queued=False).first()
    world.ids["exercise"] = attempt.exercises.create(comment=gold, label="S", gold_label="P").pk
