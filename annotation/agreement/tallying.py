"""Counting an accepted batch. It runs under the project's lock, which guards the running totals."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from annotation.agreement.counts import Counts, letters_of
from annotation.agreement.models import ALL, Case, Overruled, Tally
from annotation.projects.db import bulk
from annotation.projects.models import Event, Project
from annotation.workflow import rounds, rules
from annotation.workflow.models import Batch, Queue, Stage, Task, Verdict


class Outcome(NamedTuple):
    """How one comment of a batch fared."""

    answers: list[Task]
    version: int
    final: str
    how: Case.Settled
    decision: Task | None
    lost: list[Task]


def after_verdict(*, instance: Verdict, **_: Any) -> None:
    if instance.accepted:
        outcomes = _outcomes(instance.batch)
        _count(instance.batch, outcomes)
        _keep_cases(instance.batch, outcomes)


def after_exclusion(*, project: Project, comment_ids: Collection[int], **_: Any) -> None:
    """An excluded comment counts nowhere, and a restored one counts again."""
    holding: set[int] = set()
    for ids in bulk.chunks(comment_ids):
        holding.update(Task.objects.filter(comment__in=ids).values_list("batch", flat=True))
    for ids in bulk.chunks(holding):
        for batch in project.batches.filter(pk__in=ids, stage=Stage.ACCEPTED):
            _count(batch, _outcomes(batch))


def _outcomes(batch: Batch) -> dict[int, Outcome]:
    """Of the batch's last round, by comment id."""

    def differs(task: Task, answer: rules.Answer) -> bool:
        return rules.disputed(rounds.answer_of(task), answer, steps=batch.project.dispute_steps)

    answers = defaultdict(list)
    for task in rounds.tasks(batch, Queue.LABELING).filter(comment__excluded=None).order_by("rank"):
        answers[task.comment_id].append(task)
    settled = rounds.settled(batch)
    rulings = {task.comment_id: task for task in rounds.tasks(batch, Queue.ARBITRATION)}
    checks = {task.comment_id: task for task in rounds.tasks(batch, Queue.SPOT_CHECK)}

    outcomes = {}
    for pk, own in answers.items():
        final, decision, how = settled[pk], rulings.get(pk), Case.Settled.MAJORITY
        if pk in checks and differs(checks[pk], final):
            final, decision, how = rounds.answer_of(checks[pk]), checks[pk], Case.Settled.SPOT_CHECK
        elif decision:
            how = Case.Settled.CONCESSION if decision.conceded else Case.Settled.RULING
        # A rule cannot have helped unless everyone who labelled the comment had it.
        version = min(task.guideline_version or 1 for task in own)
        outcomes[pk] = Outcome(
            own, version, final.label, how, decision, [t for t in own if differs(t, final)]
        )
    return outcomes


def _keep_cases(batch: Batch, outcomes: dict[int, Outcome]) -> None:
    cases, overruled = [], []
    for pk, outcome in outcomes.items():
        if outcome.lost or outcome.decision:
            case = Case(
                project_id=batch.project_id,
                again=batch.again,
                batch=batch.number,
                version=outcome.version,
                comment_id=pk,
                letters=letters_of(str(task.label) for task in outcome.answers),
                final=outcome.final,
                settled_by=outcome.how,
                decision=outcome.decision,
            )
            cases.append(case)
            overruled += [
                Overruled(case=case, user_id=t.assignee_id, task=t, label=str(t.label)) for t in outcome.lost
            ]
    Case.objects.bulk_create(cases)
    Overruled.objects.bulk_create(overruled)


def _count(batch: Batch, outcomes: dict[int, Outcome]) -> None:
    by_version: defaultdict[int, Counts] = defaultdict(Counts)
    for outcome in outcomes.values():
        counts = by_version[outcome.version]
        counts.count_comment({t.assignee_id or 0: str(t.label) for t in outcome.answers}, outcome.final)
        for task in outcome.answers:
            if task.assignee_id and task.leased_at and task.closed_at:
                counts.count_time(task.assignee_id, (task.closed_at - task.leased_at).total_seconds())
    for user_id, pk in _skips(batch):
        if pk in outcomes:
            by_version[outcomes[pk].version].count_skip(user_id)
    _replace_counts(batch, by_version)


def _skips(batch: Batch) -> Iterator[tuple[Any, Any]]:
    """Who skipped which comment while the round was being labelled."""
    events = Event.objects.filter(
        project=batch.project_id,
        batch=batch.number,
        round=batch.round,
        action__in=("skipped", "flagged", "finished labelling"),
    )
    for action, user_id, comment_id in events.order_by("id").values_list("action", "actor", "comment_id"):
        if action == "finished labelling":
            return
        yield user_id, comment_id


def _replace_counts(batch: Batch, by_version: dict[int, Counts]) -> None:
    """In place of whatever was counted for the batch before."""
    series = {"project_id": batch.project_id, "again": batch.again}
    tallies = Tally.objects.filter(**series)
    change: defaultdict[int, Counts] = defaultdict(Counts)
    for old in tallies.filter(batch=batch.number):
        for version in (old.version, ALL):
            change[version].add(Counts(old.counts), -1)
    for own, counts in by_version.items():
        for version in (own, ALL):
            change[version].add(counts)
    for total in tallies.filter(batch=ALL, version__in=change):
        change[total.version].add(Counts(total.counts))

    tallies.filter(batch=batch.number).delete()
    tallies.filter(batch=ALL, version__in=change).delete()
    rows = (
        Tally(**series, batch=number, version=version, counts=c.stored(), **c.sums()._asdict())
        for number, counted in ((batch.number, by_version), (ALL, change))
        for version, c in counted.items()
    )
    Tally.objects.bulk_create(row for row in rows if row.comments)
