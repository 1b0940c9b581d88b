"""A batch's way through its stages. Everything here runs with the batch's row locked."""

import secrets
from collections import defaultdict

from annotation.corpus import admission, stored
from annotation.corpus.models import Comment
from annotation.projects.db import bulk
from annotation.workflow import rounds, rules
from annotation.workflow.models import Batch, Queue, Stage, Task, Verdict

_chance = secrets.SystemRandom()


def advance(batch: Batch) -> None:
    """Leave each stage that has no open task."""
    steps = {Queue.LABELING: _open_arbitration, Queue.ARBITRATION: _open_spot_check, Queue.SPOT_CHECK: _judge}
    for queue, leave in steps.items():
        if batch.stage == queue.stage and not rounds.has_open_tasks(batch, queue):
            leave(batch)


def enter(batch: Batch, stage: Stage) -> None:
    batch.stage = stage
    batch.save(update_fields=["stage", "round"])


def _open_arbitration(batch: Batch) -> None:
    disputes = [
        (a, b) if _chance.getrandbits(1) else (b, a)  # or A would always be whoever is faster
        for a, b in rounds.pairs(batch)
        if rules.disputed(rounds.answer_of(a), rounds.answer_of(b), steps=batch.project.dispute_steps)
    ]
    rounds.add_tasks(Queue.ARBITRATION, disputes)
    enter(batch, Stage.ARBITRATION)
    batch.record("finished labelling")


def _open_spot_check(batch: Batch) -> None:
    enter(batch, Stage.SPOT_CHECK)
    draw(batch, rules.share_of(batch.size, batch.project.sample_percent))


def draw(batch: Batch, count: int) -> None:
    """Add up to `count` comments to the round's sample, uniformly at random."""
    sample = rounds.tasks(batch, Queue.SPOT_CHECK)
    already = set(sample.values_list("comment", flat=True))
    rest = [pair for pair in rounds.pairs(batch) if pair[0].comment_id not in already]
    if drawn := _chance.sample(rest, min(count, len(rest))):
        rounds.add_tasks(Queue.SPOT_CHECK, drawn)
        comment_ids = sorted(a.comment_id for a, _ in drawn)
        involved = dict.fromkeys(comment_ids, rounds.arbitrators(batch))
        rounds.prefer_others(batch, sample.filter(comment__in=comment_ids), involved)
        batch.record("drew the sample", detail={"comments": comment_ids}, sealed=True)


def _judge(batch: Batch) -> None:
    labels, checks = rounds.settled(batch), list(rounds.tasks(batch, Queue.SPOT_CHECK))
    matches = sum(check.label == labels[check.comment_id].label for check in checks)
    accepted = matches >= rules.share_of(len(checks), batch.project.pass_percent)
    arbitrated = bool(rounds.arbitrators(batch) & {check.assignee_id for check in checks})
    facts = {"checked": len(checks), "matches": matches, "checker_arbitrated": arbitrated}
    Verdict.objects.create(batch=batch, round=batch.round, accepted=accepted, **facts)
    batch.record("accepted the batch" if accepted else "rejected the round", detail=facts)
    if accepted:
        _accept(batch, labels | {check.comment_id: rounds.answer_of(check) for check in checks})
    elif batch.round >= batch.project.rejection_limit:
        enter(batch, Stage.REJECTED)
    else:
        start_next_round(batch)


def _accept(batch: Batch, labels: dict[int, rules.Answer]) -> None:
    repeated = Comment.objects.filter(
        pk__in={a.duplicate_of_id for a in labels.values() if a.duplicate_of_id}
    )
    names = {
        pk: {"reviewer": run, "key": key}
        for pk, run, key in repeated.values_list("id", "run__reviewer", "key")
    }
    source = Comment.LabelSource.WORKFLOW.value
    rows = (
        (
            a.label,
            a.severity,
            a.fix_size,
            a.category,
            None,
            a.vague,
            names.get(a.duplicate_of_id or 0),
            source,
            False,
            pk,
        )
        for pk, a in labels.items()
    )
    bulk.update(Comment, (*stored.GOLD, "label_source", "queued"), rows)
    enter(batch, Stage.ACCEPTED)
    admission.gold_changed(batch.project)


def start_next_round(batch: Batch) -> None:
    comments = [(a.comment_id, a.pull_id) for a, _ in rounds.pairs(batch)]
    labelled_before = defaultdict(set)
    for comment_id, user_id in batch.tasks.filter(queue=Queue.LABELING, dropped=False).values_list(
        "comment", "assignee"
    ):
        labelled_before[comment_id].add(user_id)
    batch.round += 1
    enter(batch, Stage.LABELING)
    bulk.insert(Task, rounds.COLUMNS, rounds.labelling_slots(batch, comments))
    rounds.prefer_others(batch, rounds.tasks(batch, Queue.LABELING), labelled_before)
