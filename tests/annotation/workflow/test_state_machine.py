"""Random actions by a random team, with the rules checked after each.

REVIEWBENCH_TEST_EXAMPLES=500 runs it for longer, and from a new seed each time.
"""

import os
import random
import sys
from contextlib import ExitStack, suppress
from unittest.mock import patch

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.http import Http404
from django.utils import timezone
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from annotation.projects.errors import Conflict
from annotation.projects.members import change_member
from annotation.projects.models import Project
from annotation.workflow import batches, exclusion, leases, overview, relabelling, stages, threads, waiting
from annotation.workflow.answering import answer_task
from annotation.workflow.claiming import next_task
from annotation.workflow.models import OPEN, Deferral, Queue, Task
from annotation.workflow.team import Team
from tests import cast
from tests.annotation.workflow import invariants

ROLES = st.sampled_from(["annotator", "annotator", "annotator arbitrator", "annotator lead", "arbitrator"])
ANSWERS = [
    *({"label": letter} for letter in "SHF"),
    *({"label": "P", "severity": severity, "fix_size": "S"} for severity in ("low", "medium", "high")),
]
chance = st.integers(0, 2**16).map(random.Random)


class Workflow(RuleBasedStateMachine):
    project = None

    @initialize(
        roles=st.lists(ROLES, min_size=2, max_size=4), slots=st.sampled_from([2, 3]), gold=st.booleans()
    )
    def begin(self, roles, slots, gold):
        self.undo = ExitStack()
        self.undo.enter_context(transaction.atomic())
        self.undo.callback(transaction.set_rollback, True)
        self.undo.enter_context(patch.object(stages, "_chance", random.Random(0)))
        people = {"lead": "lead", "first": "annotator"} | {f"n{n}": role for n, role in enumerate(roles)}
        team = cast.Team(roles=people, slots=slots, batch_size=3, sample_percent=50)
        self.project, self.lead, self.answers, self.given = team.project, team.lead.user, {}, []
        team.queue(cast.comment_rows(2))
        if gold:
            self.finish()
        team.queue(cast.comment_rows(5, per_pr=2)[2:])

    def members(self):
        return list(self.project.members.select_related("project", "user").order_by("id"))

    def queues(self):
        return [(member, queue) for member in self.members() for queue in Queue if member.can(queue.role)]

    def some(self, rng, rows):
        """One of the rows in a list, or none. Ids differ between runs, so their order chooses."""
        found = list(rows.order_by("id"))
        return rng.sample(found, min(len(found), 1))

    def claim(self, member, queue):
        counted = waiting.count(member, queue, Team.of(self.project.pk))
        task_id = next_task(member=member, queue=queue)
        assert bool(counted) == bool(task_id)
        if task_id:
            self.given.append((member.user, task_id))
        return task_id

    def answer(self, user, task_id, answer):
        before = Task.objects.get(pk=task_id).answer
        if answer_task(user=user, task_id=task_id, reason="why", **answer) != before:
            self.answers[task_id] = answer["label"], self.project.guideline_version

    def finish(self):
        while taken := [(m, pk) for m, q in self.queues() if (pk := next_task(member=m, queue=q))]:
            for member, task_id in taken:
                self.answer(member.user, task_id, ANSWERS[0])

    @rule(rng=chance, turns=st.integers(2, 12), care=st.sampled_from([0, 0.7, 1]))
    def work(self, rng, turns, care):
        """Some walk away from their task, and some skip it."""
        for _ in range(turns):
            busy = set(Task.objects.filter(OPEN).values_list("queue", flat=True))
            if not (able := [(member, queue) for member, queue in self.queues() if queue in busy]):
                return
            member, queue = rng.choice(able)
            if not (task_id := self.claim(member, queue)):
                assert all(waiting.why_nothing(member, queue))
            elif (mood := rng.random()) < 0.1:
                leases.skip(user=member.user, task_id=task_id, reason="unsure", no_finding=mood < 0.03)
            elif mood < 0.25 and queue == Queue.ARBITRATION:
                threads.ask(user=member.user, task_id=task_id, text="why?")
            elif mood < 0.9:
                self.answer(member.user, task_id, ANSWERS[0] if rng.random() < care else rng.choice(ANSWERS))

    @rule(rng=chance, care=st.sampled_from([0, 0.7, 1]))
    def finish_a_stage(self, rng, care):
        queue = rng.choice(sorted(set(Task.objects.filter(OPEN).values_list("queue", flat=True))) or [None])
        for member in [member for member, own in self.queues() if own == queue]:
            while task_id := next_task(member=member, queue=Queue(queue)):
                self.given.append((member.user, task_id))
                self.answer(member.user, task_id, ANSWERS[0] if rng.random() < care else rng.choice(ANSWERS))

    @rule(rng=chance)
    def answer_late_or_again(self, rng):
        for user, task_id in rng.sample(self.given[-8:], min(len(self.given), 3)):
            with suppress(Conflict, PermissionDenied, Http404):
                self.answer(user, task_id, rng.choice(ANSWERS))
                assert Task.objects.get(pk=task_id).assignee == user

    @rule(rng=chance, concede=st.booleans())
    def reply_or_concede(self, rng, concede):
        for task in self.some(rng, Task.objects.filter(OPEN, queue=Queue.ARBITRATION)):
            me, other = rng.sample(list(task.sides), 2)
            member = self.project.members.select_related("project").get(user=me)
            if concede:
                threads.concede(member=member, task_id=task.pk, to=task.sides[other])
                theirs = task.on_same_comment(Queue.LABELING).get(assignee=other)
                self.answers[task.pk] = theirs.label, self.project.guideline_version
            else:
                threads.reply(member=member, task_id=task.pk, text="because")

    @rule(deferrals=st.booleans())
    def time_passes(self, deferrals):
        Task.objects.filter(OPEN, held_until__isnull=False).update(held_until=timezone.now())
        if deferrals:
            Deferral.objects.update(until=timezone.now())

    @rule(rng=chance, roles=st.none() | ROLES)
    def leave_return_or_change_roles(self, rng, roles):
        member = rng.choice(self.members()[1:])
        change = {"roles": roles.split()} if roles else {"active": not member.active}
        change_member(member=member, by=self.lead, **change)

    @rule(rng=chance)
    def exclude_or_restore(self, rng):
        [comment] = self.some(rng, self.project.comments)
        if comment.excluded:
            exclusion.restore(project=self.project, comment_id=comment.pk, by=self.lead)
        else:
            exclusion.exclude(project=self.project, comment_ids=[comment.pk], reason="noise", by=self.lead)

    @rule(rng=chance, action=st.sampled_from(["restart", "open", "free", "cancel"]))
    def lead_steps_in(self, rng, action):
        for batch in self.some(rng, self.project.batches):
            with suppress(Conflict):
                if action == "free":
                    for task in self.some(rng, leases.leased(self.project)):
                        leases.free(task=task, by=self.lead)
                elif action == "cancel":
                    batches.cancel(batch=batch, by=self.lead, reason="wrong")
                else:
                    (batches.restart if action == "restart" else batches.open_to_everyone)(
                        batch=batch, by=self.lead
                    )

    @rule(rng=chance, slots=st.sampled_from([2, 3]))
    def change_the_rules_and_queue(self, rng, slots):
        Project.objects.update(slots=slots, guideline_version=F("guideline_version") + 1)
        batches.create_batches(project=self.project, by=self.lead)
        gold = relabelling.sendable(self.project).order_by("id").values_list("id", flat=True)
        chosen = [pk for pk in gold if rng.random() < 0.7]
        relabelling.label_again(project=self.project, comments=chosen, reason="a new rule", by=self.lead)

    @invariant()
    def rules_hold(self):
        invariants.check(self.project, self.answers)

    def teardown(self):
        """If everybody now does their work, each batch ends, or the lead is told that it is stuck."""
        if not self.project:
            return
        with self.undo:
            if sys.exc_info()[0]:
                return
            self.time_passes(deferrals=True)
            self.finish()
            self.rules_hold()
            left = self.project.batches.exclude(stage__in=("accepted", "cancelled"))
            assert {batch.pk for batch in left} == overview.stuck_batches(
                self.project, Team.of(self.project.pk)
            )
            assert all(state.stuck for state in overview.states(self.project, left))


def test_the_rules_hold_whatever_people_do(db):
    examples = int(os.environ.get("REVIEWBENCH_TEST_EXAMPLES", 0))
    run_state_machine_as_test(
        Workflow,
        settings=settings(
            max_examples=examples or 9,
            derandomize=not examples,
            stateful_step_count=30,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
