"""The rules of docs/workflow.md, stated over plain rows and without the workflow's own code."""

from collections import Counter, defaultdict
from itertools import combinations
from math import ceil

from annotation.vocabulary import SEVERITIES
from annotation.workflow.models import Task

QUEUES = {"labeling": "labeling", "arbitration": "arbitration", "spot_check": "spot-check"}
ROLES = {"labeling": "annotator", "arbitration": "arbitrator", "spot-check": "lead"}


def agree(a, b):
    return a.label == b.label and (
        a.label != "P" or abs(SEVERITIES.index(a.severity) - SEVERITIES.index(b.severity)) < 2
    )


class Round:
    """A batch's latest round. Each stage's tasks are by comment id."""

    def __init__(self, batch, tasks):
        self.batch = batch
        self.tasks = [t for t in tasks if (t.batch_id, t.round, t.dropped) == (batch.pk, batch.round, False)]
        self.slots = defaultdict(list)
        for task in self.of("labeling"):
            self.slots[task.comment_id].append(task)
        self.disputes = {task.comment_id: task for task in self.of("arbitration")}
        self.checks = {task.comment_id: task for task in self.of("spot-check")}

    def of(self, queue):
        return [task for task in self.tasks if task.queue == queue]

    def settled(self, comment_id):
        if ruling := self.disputes.get(comment_id):
            return ruling.label
        return Counter(task.label for task in self.slots[comment_id]).most_common(1)[0][0]

    def outcome(self):
        return {pk: self.checks[pk].label if pk in self.checks else self.settled(pk) for pk in self.slots}

    def check(self, project):
        batch = self.batch
        open_queues = {task.queue for task in self.tasks if not task.closed_at}
        assert open_queues == {QUEUES.get(batch.stage)} - {None}
        if batch.stage == "cancelled":
            return
        assert [len(slots) for slots in self.slots.values()] == [batch.slots] * batch.size
        for task in self.tasks:
            labellers = {slot.assignee_id for slot in self.slots[task.comment_id] if slot.label}
            if task.queue != "labeling" or not task.closed_at:
                assert task.labellers == labellers
                assert task.assignee_id not in labellers
        if batch.stage == "labeling":
            assert not self.disputes and not self.checks
            return
        assert set(self.disputes) == {
            pk for pk, slots in self.slots.items() if not any(agree(*two) for two in combinations(slots, 2))
        }
        if batch.stage != "arbitration":
            assert batch.stage == "rejected" or len(self.checks) >= ceil(
                batch.size * project.sample_percent / 100
            )
        if batch.stage == "accepted":
            matches = sum(check.label == self.settled(pk) for pk, check in self.checks.items())
            assert 100 * matches >= project.pass_percent * len(self.checks)


def check(project, answers):
    """`answers` holds the label and guideline version of each acknowledged answer, by task id."""
    tasks = list(Task.objects.filter(project=project))
    rounds = [Round(batch, tasks) for batch in project.batches.order_by("number")]
    for each in rounds:
        each.check(project)

    under_way = [pk for r in rounds if r.batch.stage not in ("accepted", "cancelled") for pk in r.slots]
    comments = list(project.comments.values_list("id", "label", "queued", "excluded", named=True))
    assert sorted(under_way) == sorted(comment.id for comment in comments if comment.queued)
    assert not any(comment.excluded and comment.queued for comment in comments)

    gold = {pk: label for r in rounds if r.batch.stage == "accepted" for pk, label in r.outcome().items()}
    assert {comment.id: comment.label for comment in comments if comment.label} == gold
    stored = {t.pk: (t.label, t.guideline_version) for t in tasks if t.label}
    assert stored == answers

    members = {member.user_id: member for member in project.members.all()}
    leases = [task for task in tasks if task.assignee_id and not task.closed_at]
    assert all(members[task.assignee_id].can(ROLES[task.queue]) for task in leases)
    held = [(task.assignee_id, task.queue) for task in leases if not task.asked_at]
    assert len(held) == len(set(held))
