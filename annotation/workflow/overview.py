"""A lead's view of the batches: how far each is, what holds it up, and what the spot checks say."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, Count, F, Q, QuerySet, Sum, When
from django.utils import timezone

from annotation.language import tr
from annotation.projects.models import Project, Role
from annotation.workflow import hooks, kinds, leases, rules
from annotation.workflow.models import LABELLERS, Batch, Deferral, Queue, Stage, Task, Verdict
from annotation.workflow.team import Team
from annotation.workflow.waiting import nobody_for

MOST_STUCK = 100
BY_URGENCY = (
    Stage.REJECTED,
    Stage.SPOT_CHECK,
    Stage.ARBITRATION,
    Stage.LABELING,
    Stage.ACCEPTED,
    Stage.CANCELLED,
)


@dataclass
class BatchState:
    batch: Batch
    done: int = 0
    total: int = 0
    parked: int = 0
    kept_for_others: bool = False
    waits_for_practice: bool = False
    stuck: str | None = None


def stuck_batches(project: Project, team: Team) -> set[int]:
    """The ids of up to `MOST_STUCK` batches that only a lead can move on."""
    found = set(project.batches.filter(stage=Stage.REJECTED).values_list("id", flat=True)[:MOST_STUCK])
    for queue in Queue:
        for kind in kinds.left(project.pk, queue):
            if len(found) < MOST_STUCK and not team.can_finish(queue, kind.labellers, kind.slots):
                found.update(kind.batches(project.pk, queue, most=MOST_STUCK))
    return set(sorted(found)[:MOST_STUCK])


def most_urgent_first(project: Project) -> QuerySet[Batch]:
    stuck = When(pk__in=stuck_batches(project, Team.of(project.pk)), then=-1)
    urgency = Case(stuck, *(When(stage=stage, then=place) for place, stage in enumerate(BY_URGENCY)))
    return project.batches.prefetch_related("verdicts").order_by(urgency, "number")


def states(project: Project, batches: Iterable[Batch]) -> list[BatchState]:
    found = {batch.pk: BatchState(batch) for batch in batches}
    under_way = [pk for pk, state in found.items() if state.batch.stage not in Batch.ENDED]
    team, ready, now = Team.of(project.pk), _without_newcomers(project), timezone.now()
    groups = (
        Task.objects.filter(batch__in=under_way, round=F("batch__round"), dropped=False)
        .values_list("batch", "queue", *LABELLERS)
        .annotate(
            total=Count("*"),
            done=Count("closed_at"),
            parked=Count("asked_at", filter=Q(closed_at=None, held_until__gt=now)),
        )
    )
    for batch_id, queue, *labellers, total, done, parked in groups:
        state = found[batch_id]
        if Queue(queue).stage == state.batch.stage:
            state.total, state.done, state.parked = (
                state.total + total,
                state.done + done,
                state.parked + parked,
            )
            left = queue, set(labellers) - {0}, state.batch.slots
            if done < total and not team.can_finish(*left):
                state.stuck = nobody_for(queue, state.batch.slots)
            elif done < total and ready and not ready.can_finish(*left):
                state.waits_for_practice = True
    kept = Deferral.objects.filter(task__batch__in=under_way, task__closed_at=None, until__gt=now)
    for batch_id in kept.values_list("task__batch", flat=True).distinct():
        found[batch_id].kept_for_others = True
    for state in found.values():
        if state.batch.stage == Stage.REJECTED:
            state.stuck = tr("Its spot check failed again. Find the cause, leave a note and restart it.")
    return list(found.values())


def _without_newcomers(project: Project) -> Team | None:
    """None where there is no practice round."""
    if not project.practice_size:
        return None
    team = Team.of(project.pk)
    team.having[Role.ANNOTATOR] -= {user for source in hooks.kept_out for user in source(project)}
    return team


def held(project: Project) -> QuerySet[Task]:
    current = leases.leased(project).filter(held_until__gt=timezone.now(), asked_at=None)
    return current.select_related("assignee", "batch").order_by("assignee__username", "queue")


def quality(project: Project) -> dict[str, Any]:
    """What a sample of the chosen size can detect, and how often the checks agreed with the labels."""
    rule = {
        "size": project.batch_size,
        "sample_percent": project.sample_percent,
        "pass_percent": project.pass_percent,
    }
    sample = rules.share_of(project.batch_size, project.sample_percent)
    verdicts = Verdict.objects.filter(batch__project=project, batch__stage=Stage.ACCEPTED)
    return {
        "sample": sample,
        "needed": rules.share_of(sample, project.pass_percent),
        "chances": [
            {"accuracy": accuracy, "passes": rules.chance_to_pass(accuracy=accuracy, **rule)}
            for accuracy in (0.7, 0.8, 0.9, 0.95)
        ],
        # Rounds that passed were picked for their high scores, so leaving out the others would flatter.
        "pooled": _pooled(verdicts),
    }


def _pooled(verdicts: QuerySet[Verdict]) -> dict[str, Any] | None:
    sums = verdicts.aggregate(matches=Sum("matches"), checked=Sum("checked"))
    if not sums["checked"]:
        return None
    return {**sums, "accuracy": sums["matches"] / sums["checked"], "interval": rules.wilson_interval(**sums)}
