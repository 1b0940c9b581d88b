import pytest
from django.db import IntegrityError, transaction

from annotation.workflow.models import Task
from tests.cast import Team


@pytest.fixture
def trio(team):
    team.set(slots=3)
    team.third = team.add("third", "annotator")
    return team


def label(team, *answers):
    for person, answer in zip((team.first, team.second, team.third), answers, strict=True):
        person.work(answer=answer)


def test_a_majority_settles_and_a_batch_keeps_its_slots(trio):
    trio.queue(10)
    trio.set(slots=2)
    label(trio, "S", "F", "S")
    assert (trio.stage(), trio.batch()["slots"]) == ((1, "spot_check"), 3)
    trio.lead.work("spot-check", "H")
    label(trio, "H", "H", "F")
    trio.lead.work("spot-check", "H")
    assert list(trio.gold().values()) == ["H"] * 10


def test_a_three_way_split_has_three_sides_in_its_thread_and_concession(trio):
    trio.queue(1)
    label(trio, "S", "H", "F")
    task = trio.arbitrator.next("arbitration")
    sides = {answer["label"]: answer["by"] for answer in task["answers"]}
    assert sorted(sides.values()) == ["A", "B", "C"]

    dispute = f"disputes/{task['id']}/"
    trio.arbitrator.ok("post", f"/api/tasks/{task['id']}/question/", {"text": "Why?"})
    for person in (trio.first, trio.second, trio.third):
        assert trio.arbitrator.next("arbitration") is None
        person.ok("post", dispute + "replies/", {"text": "Because."})
    thread = trio.arbitrator.next("arbitration")["thread"]
    assert [reply["by"] for reply in thread] == ["Arbitrator", *(sides[letter] for letter in "SHF")]

    for unclear in ({}, {"to": sides["S"]}):
        assert trio.first.call("post", dispute + "concession/", unclear).status_code == 400
    trio.first.ok("post", dispute + "concession/", {"to": sides["F"]})
    trio.lead.work("spot-check", "F")
    assert trio.gold() == {"comment 0": "F"}


def test_the_database_refuses_a_slot_too_many_and_a_judge_who_labelled(trio):
    trio.queue(1)
    label(trio, "S", "H", "F")
    dispute, third = Task.objects.filter(queue="arbitration"), Task.objects.filter(slot=2)
    for tasks, change in (
        (dispute, {"assignee": dispute.get().labeller_c}),
        (third, {"assignee": trio.first.user}),
        (third, {"slot": 3}),
        (third, {"slots": 2}),
    ):
        with pytest.raises(IntegrityError), transaction.atomic():
            tasks.update(**change)


def test_two_annotators_are_told_to_be_too_few(team):
    team.set(slots=3)
    team.queue(1)
    assert "three annotators" in team.batch()["stuck"]
    team.label()
    assert "three annotators" in team.first.ok("get", "queues/labeling/")["why_nothing"]
    team.add("third", "annotator")
    assert team.batch()["stuck"] is None


def test_the_last_of_three_leads_is_kept_for_the_check(db):
    roles = dict.fromkeys(("lead", "second", "third"), "lead annotator") | {"first": "annotator"}
    team = Team(roles=roles, slots=3)
    team.queue(1)
    held = team.second.next()
    team.third.work()
    assert team.lead.next() is None
    assert team.lead.ok("get", "queues/labeling/")["waiting"] == 0
    team.second.answer(held)
    team.first.work()
    assert team.lead.next("spot-check")
