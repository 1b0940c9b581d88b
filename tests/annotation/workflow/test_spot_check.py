import random
from collections import Counter
from itertools import chain, repeat

import pytest

from annotation.workflow import stages
from annotation.workflow.models import Batch, Task
from tests.cast import Team


def check(person, *, misses):
    answers = chain(repeat("F", misses), repeat("S"))
    return person.work("spot-check", lambda task: next(answers))


def reject(team):
    team.label()
    team.lead.work("spot-check", "F")


def test_8_of_10_fails_and_9_of_10_passes(team):
    team.queue(100)
    team.label()
    assert len(check(team.lead, misses=2)) == 10
    assert (team.stage(), team.gold()) == ((2, "labeling"), {})

    team.label()
    sample = check(team.lead, misses=1)
    assert team.stage() == (2, "accepted")
    assert Counter(team.gold().values()) == {"S": 99, "F": 1}
    assert team.gold()[sample[0]["comment"]["text"]] == "F"
    assert [(v["matches"], v["accepted"]) for v in team.batch()["verdicts"]] == [(8, False), (9, True)]
    pooled = team.lead.ok("get", "spot-checks/")["pooled"]
    assert (pooled["matches"], pooled["checked"]) == (17, 20)


def test_every_comment_is_as_likely_to_be_drawn(team, monkeypatch):

    monkeypatch.setattr(stages, "_chance", random.Random(1))
    team.queue(5)
    team.label()
    batch, drawn = Batch.objects.get(), Counter()
    for _ in range(100):
        Task.objects.filter(queue="spot-check").delete()
        stages.draw(batch, 1)
        drawn[Task.objects.get(queue="spot-check").rank] += 1
    assert len(drawn) == 5
    assert min(drawn.values()) >= 10


def test_there_is_no_feedback_before_the_last_answer_and_answers_can_change(team):
    team.queue(20)
    team.label()
    [wrong] = team.lead.work("spot-check", "F", most=1)
    assert "answers" not in wrong
    assert (team.batch()["verdicts"], team.batch()["samples"]) == ([], [])
    team.lead.answer(wrong, "S")
    team.lead.work("spot-check", "S")
    assert team.stage() == (1, "accepted")
    assert team.lead.answer(wrong, "F").status_code == 409


def test_skipping_does_not_redraw(team):
    team.queue(10)
    team.label()
    task = team.lead.next("spot-check")
    team.lead.ok("post", f"/api/tasks/{task['id']}/skip/", {"reason": "hard"})
    assert team.lead.next("spot-check")["id"] == task["id"]


def test_a_lead_who_did_not_arbitrate_is_preferred(team):
    deputy = team.add("deputy", "lead")
    team.queue(1)
    team.label("S", "H")
    team.lead.work("arbitration")
    assert team.lead.next("spot-check") is None
    deputy.work("spot-check")
    assert team.batch()["verdicts"][0]["checker_arbitrated"] is False


@pytest.mark.parametrize("deputy_is_away", [False, True])
def test_the_record_says_when_the_checker_arbitrated(team, deputy_is_away):
    if deputy_is_away:
        team.add("deputy", "lead")
    team.queue(1)
    team.label("S", "H")
    team.lead.work("arbitration")
    if deputy_is_away:
        team.lead.ok("post", "batches/1/open/")
    team.lead.work("spot-check")
    assert team.batch()["verdicts"][0]["checker_arbitrated"] is True


def test_nobody_checks_a_comment_that_they_labelled(db):
    team = Team(roles={"lead": "lead", "first": "annotator lead", "second": "annotator"})
    team.queue(1)
    team.label()
    assert team.first.next("spot-check") is None
    assert team.lead.next("spot-check")


def test_a_new_round_starts_blank_with_the_leads_note_and_comes_before_later_batches(team):
    team.set(batch_size=2)
    team.queue(2)
    reject(team)
    team.queue([{"pr_id": "shop/9", "original_comment": "later", "reviewer": "bot"}])
    team.lead.ok("patch", "batches/1/", {"note": "S is never H"})
    task = team.first.next()
    assert (task["batch"], task["round"], task["answer"], task["note"]) == (1, 2, None, "S is never H")


def test_a_new_round_goes_first_to_other_people(team):
    team.queue(2)
    third, fourth = team.add("third", "annotator"), team.add("fourth", "annotator")
    reject(team)
    assert team.first.next() is team.second.next() is None
    assert len(third.work()) == len(fourth.work()) == 2


def test_one_new_person_takes_one_slot_and_an_earlier_labeller_the_other(team):
    team.queue(2)
    third = team.add("third", "annotator")
    reject(team)
    assert [len(person.work()) for person in (team.first, team.second, third)] == [2, 0, 2]


def test_the_same_people_label_again_when_the_others_have_left(team):
    team.queue(2)
    third = team.add("third", "annotator")
    reject(team)
    team.lead.ok("patch", f"members/{third.member.pk}/", {"active": False})
    team.accept()
    assert team.stage() == (2, "accepted")


def test_after_a_second_rejection_the_batch_waits_for_a_lead(team):
    team.queue(2)
    assert team.lead.call("post", "batches/1/restart/").status_code == 409
    reject(team)
    reject(team)
    assert (team.stage(), team.first.next()) == ((2, "rejected"), None)
    assert team.batch()["stuck"]
    team.lead.ok("post", "batches/1/restart/")
    team.accept()
    assert team.stage() == (3, "accepted")


def test_a_cancelled_batch_gives_nothing_and_its_comments_can_be_queued_again(team):
    team.queue(3)
    team.first.work(answer="F")
    held = team.second.next()
    team.lead.ok("post", "batches/1/cancel/", {"reason": "wrong guideline"})
    assert "cancelled" in team.second.answer(held).json()["detail"]
    assert team.second.next() is None
    team.lead.ok("post", "batches/")
    team.accept("H")
    assert (team.stage(1), team.stage(2)) == ((1, "cancelled"), (1, "accepted"))
    assert set(team.gold().values()) == {"H"}
    assert team.lead.call("post", "batches/2/cancel/", {"reason": "too late"}).status_code == 409
