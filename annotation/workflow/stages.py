"""A batch's way through its stages. Everything here runs with the batch's row locked."""

import secrets

from annotation.language import mark
from annotation.projects.db import bulk
from annotation.workflow import gold, rounds, rules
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
        _chance.sample(slots, len(slots))  # or A would always be whoever is fastest
        for slots in rounds.labelled(batch)
        if rules.split([rounds.answer_of(slot) for slot in slots], steps=batch.project.dispute_steps)
    ]
    rounds.add_tasks(batch, Queue.ARBITRATION, disputes)
    enter(batch, Stage.ARBITRATION)
    batch.record(mark("finished labelling"))


def _open_spot_check(batch: Batch) -> None:
    enter(batch, Stage.SPOT_CHECK)
    draw(batch, rules.share_of(batch.size, batch.project.sample_percent))


def draw(batch: Batch, count: int) -> None:
    """Add up to `count` comments to the round's sample, uniformly at random."""
    sample = rounds.tasks(batch, Queue.SPOT_CHECK)
    already = set(sample.values_list("comment", flat=True))
    rest = [slots for slots in rounds.labelled(batch) if slots[0].comment_id not in already]
    if drawn := _chance.sample(rest, min(count, len(rest))):
        rounds.add_tasks(batch, Queue.SPOT_CHECK, drawn)
        comment_ids = sorted(slots[0].comment_id for slots in drawn)
        involved = dict.fromkeys(comment_ids, rounds.arbitrators(batch))
        rounds.prefer_others(batch, sample.filter(comment__in=comment_ids), involved)
        batch.record(mark("drew the sample"), detail={"comments": comment_ids}, sealed=True)


def _judge(batch: Batch) -> None:
    labels, checks = rounds.settled(batch), list(rounds.tasks(batch, Queue.SPOT_CHECK))
    matches = sum(check.label == labels[check.comment_id].label for check in checks)
    accepted = matches >= rules.share_of(len(checks), batch.project.pass_percent)
    arbitrated = bool(rounds.arbitrators(batch) & {check.assignee_id for check in checks})
    facts = {"checked": len(checks), "matches": matches, "checker_arbitrated": arbitrated}
    Verdict.objects.create(batch=batch, round=batch.round, accepted=accepted, **facts)
    batch.record(mark("accepted the batch") if accepted else mark("rejected the round"), detail=facts)
    if accepted:
        enter(batch, Stage.ACCEPTED)
        gold.store(batch, labels | {check.comment_id: rounds.answer_of(check) for check in checks})
    elif batch.round >= batch.project.rejection_limit:
        enter(batch, Stage.REJECTED)
    else:
        start_next_round(batch)


def start_next_round(batch: Batch) -> None:
    comments = [(slots[0].comment_id, slots[0].pull_id) for slots in rounds.labelled(batch)]
    batch.round += 1
    enter(batch, Stage.LABELING)
    bulk.insert(Task, rounds.COLUMNS, rounds.labelling_slots(batch, comments))
    rounds.prefer_fresh_eyes(batch)
