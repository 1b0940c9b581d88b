"""The kinds of mistake that got a round rejected, as far as they point to no particular comment."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from annotation.agreement.models import Mistakes
from annotation.projects.db.prepared import prepared
from annotation.projects.models import Membership
from annotation.workflow import rounds
from annotation.workflow.models import Batch, Queue, Task, Verdict

# Annotators remember their answers and will meet the same comments again. So the mistakes under a label are
# told only where they hide among its other comments: this many in all, and this many for each mistake.
SMALLEST_CROWD = 5
CROWD_A_MISTAKE = 3


def tellable(labels: Iterable[str], checks: Iterable[tuple[str, str]]) -> list[dict[str, Any]]:
    """`labels` are all of the round's. Each of `checks` is the round's label and the checker's."""
    crowd = Counter(labels)
    kinds = Counter((given, checked) for given, checked in checks if given != checked)
    wrong = Counter(given for given, _ in kinds.elements())
    return [
        {"label": given, "lead_label": checked, "count": count}
        for (given, checked), count in sorted(kinds.items(), key=lambda kind: (-kind[1], kind[0]))
        if crowd[given] >= max(SMALLEST_CROWD, CROWD_A_MISTAKE * wrong[given])
    ]


def after_verdict(*, instance: Verdict, **_: Any) -> None:
    if not instance.accepted:
        labels = {pk: answer.label for pk, answer in rounds.settled(instance.batch).items()}
        sample = rounds.tasks(instance.batch, Queue.SPOT_CHECK)
        checks = ((labels[check.comment_id], str(check.label)) for check in sample)
        Mistakes.objects.create(verdict=instance, kinds=tellable(labels.values(), checks))


def found_for(member: Membership, number: int | None = None) -> list[dict[str, Any]]:
    """The last rejected round of each open batch in which the person labels, or of the one with `number`.

    A checker is told nothing: they know the sample, so a kind would tell them how its comments were labelled.
    """
    rows = _rejections(member.project_id, member.user_id, number)
    return list({batch: {"batch": batch, "round": n, "kinds": kinds} for batch, n, kinds in rows}.values())


@prepared
def _rejections(project_id: int, user_id: int, number: int | None) -> QuerySet[Any, tuple[int, int, Any]]:
    own = Task.objects.filter(batch=OuterRef("verdict__batch"), assignee=user_id)
    found = (
        Mistakes.objects.filter(verdict__batch__project=project_id)
        .exclude(verdict__batch__stage__in=Batch.ENDED)
        .filter(Exists(own.filter(queue=Queue.LABELING)), ~Exists(own.filter(queue=Queue.SPOT_CHECK)))
        .order_by("verdict__batch__number", "verdict__round")
    )
    if number is not None:
        found = found.filter(verdict__batch__number=number)
    return found.values_list("verdict__batch__number", "verdict__round", "kinds")
