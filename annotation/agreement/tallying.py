"""Counting an accepted batch. It runs under the project's lock, which guards the running totals."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from annotation.agreement.counts import Counts, letters_of
from annotation.agreement.models import ALL, Case, Overruled, Tally
from annotation.projects.db import bulk
from annotation.projects.models import Event, Project
from annotation.workflow import rounds, rules
from annotation.workflow.models import Batch, Queue, Stage, Task, Verdict


def after_verdict(*, instance: Verdict, **_: Any) -> None:
    if instance.accepted:
        tally(instance.batch)


def after_exclusion(*, project: Project, comment_ids: Collection[int], **_: Any) -> None:
    """An excluded comment counts nowhere, and a restored one counts again."""
    holding: set[int] = set()
    for ids in bulk.chunks(comment_ids):
        holding.update(Task.objects.filter(comment__in=ids).values_list("batch", flat=True))
    for ids in bulk.chunks(holding):
        for batch in project.batches.filter(pk__in=ids, stage=Stage.ACCEPTED):
            tally(batch)


def tally(batch: Batch) -> None:
    """Count the batch's last round, in place of whatever was counted for it before."""
    answers = defaultdict(list)
    for task in rounds.tasks(batch, Queue.LABELING).filter(comment__excluded=None).order_by("rank"):
        answers[task.comment_id].append(task)
    # A rule cannot have helped unless everyone who labelled the comment had it.
    versions = {pk: min(task.guideline_version or 1 for task in own) for pk, own in answers.items()}
    settled = rounds.settled(batch)
    rulings = {task.comment_id: task for task in rounds.tasks(batch, Queue.ARBITRATION)}
    checks = {task.comment_id: task for task in rounds.tasks(batch, Queue.SPOT_CHECK)}

    counts: defaultdict[int, Counts] = defaultdict(Counts)
    cases, overruled = [], []
    for pk, own in answers.items():
        final, decision, how = _outcome(settled[pk], rulings.get(pk), checks.get(pk), batch.project)
        labels = {task.assignee_id or 0: str(task.label) for task in own}
        counts[versions[pk]].count_comment(labels, final.label)
        for task in own:
            if task.assignee_id and task.leased_at and task.closed_at:
                counts[versions[pk]].count_time(
                    task.assignee_id, (task.closed_at - task.leased_at).total_seconds()
                )
        lost = [task for task in own if _differ(rounds.answer_of(task), final, batch.project)]
        if lost or decision:
            place = {"project_id": batch.project_id, "batch": batch.number, "version": versions[pk]}
            said = {"letters": letters_of(labels.values()), "final": final.label}
            cases.append(case := Case(comment_id=pk, settled_by=how, decision=decision, **place, **said))
            overruled += [
                Overruled(case=case, user_id=t.assignee_id, task=t, label=str(t.label)) for t in lost
            ]
    for user_id, pk in _skips(batch):
        if pk in versions:
            counts[versions[pk]].count_skip(user_id)

    Case.objects.filter(project=batch.project_id, batch=batch.number).delete()
    Case.objects.bulk_create(cases)
    Overruled.objects.bulk_create(overruled)
    _replace_counts(batch, counts)


def _differ(a: rules.Answer, b: rules.Answer, project: Project) -> bool:
    return rules.disputed(a, b, steps=project.dispute_steps)


def _outcome(
    settled: rules.Answer, ruling: Task | None, check: Task | None, project: Project
) -> tuple[rules.Answer, Task | None, Case.Settled]:
    """A comment's final answer, the task that gave it, and how."""
    if check and _differ(rounds.answer_of(check), settled, project):
        return rounds.answer_of(check), check, Case.Settled.SPOT_CHECK
    if ruling:
        return settled, ruling, Case.Settled.CONCESSION if ruling.conceded else Case.Settled.RULING
    return settled, None, Case.Settled.MAJORITY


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
    tallies = Tally.objects.filter(project=batch.project_id)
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
        Tally(
            project_id=batch.project_id,
            batch=number,
            version=version,
            counts=c.stored(),
            **c.sums()._asdict(),
        )
        for number, counted in ((batch.number, by_version), (ALL, change))
        for version, c in counted.items()
    )
    Tally.objects.bulk_create(row for row in rows if row.comments)
