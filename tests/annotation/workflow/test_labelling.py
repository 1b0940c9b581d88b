from datetime import timedelta
from itertools import groupby

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from annotation.projects.models import Event
from annotation.workflow.models import Deferral, Task
from tests.cast import P, Team, comment_rows


def text(task):
    return task["comment"]["text"]


def expire_leases():
    Task.objects.exclude(held_until=None).update(held_until=timezone.now() - timedelta(seconds=1))


def why_nothing(person, queue="labeling"):
    assert person.next(queue) is None
    return person.ok("get", f"queues/{queue}/")["why_nothing"]


def test_batches_are_cut_in_pr_order_and_the_last_is_smaller(team):
    team.queue(250)
    listed = team.viewer.ok("get", "batches/")
    assert listed["results"] == [
        {"number": n, "round": 1, "stage": "labeling", "size": size}
        for n, size in ((1, 100), (2, 100), (3, 50))
    ]
    prs = [pr for pr, _ in groupby(task["pr"]["pr_id"] for task in team.first.work(most=120))]
    assert prs == [f"shop/{n}" for n in range(1, 13)]


def test_queueing_again_adds_nothing(team):
    team.queue(5)
    assert team.lead.ok("post", "batches/") == {"count": 0, "results": []}


def test_reviewers_are_mixed_inside_a_pr(team):
    rows = [
        row for name in "ab" for row in comment_rows(20, per_pr=20, reviewer=name, original_comment=name * 9)
    ]
    team.queue(rows)
    # Left in file order there would be two stretches. Chance gives fewer than six once in a million.
    assert len(list(groupby(map(text, team.first.work())))) >= 6


def test_the_same_task_comes_until_it_is_answered(team):
    team.queue(3)
    task = team.first.next()
    assert team.first.next()["id"] == task["id"]
    team.first.answer(task)
    assert text(team.first.next()) != text(task)


def test_a_person_stays_on_a_pr_and_then_gets_the_oldest_work(team):
    team.set(batch_size=2)
    team.queue(comment_rows(6, per_pr=2))
    third = team.add("third", "annotator")
    team.second.work(most=1)
    held = team.second.next()
    third.work(most=2)
    [started] = team.first.work(most=1)
    assert (held["pr"]["pr_id"], started["pr"]["pr_id"]) == ("shop/1", "shop/2")
    expire_leases()
    assert [task["pr"]["pr_id"] for task in team.first.work(most=3)] == ["shop/2", "shop/1", "shop/3"]


def test_the_database_refuses_one_person_in_both_slots(team):
    team.queue(1)
    with pytest.raises(IntegrityError), transaction.atomic():
        Task.objects.update(assignee=team.first.user)


def test_a_closed_browser_frees_its_task_without_a_scheduler(team):
    team.queue(1)
    third = team.add("third", "annotator")
    abandoned = team.first.next()
    team.second.work()
    assert "held by others" in why_nothing(third)
    expire_leases()
    assert third.next()["id"] == abandoned["id"]


def test_a_late_answer_is_refused_with_the_reason_once_another_took_the_task(team):
    team.queue(1)
    task = team.first.next()
    team.second.work()
    expire_leases()
    team.add("third", "annotator").work()
    late = team.first.answer(task, "F")
    assert late.status_code == 409
    assert "lease ran out" in late.json()["detail"]
    assert list(Task.objects.filter(queue="labeling").values_list("label", flat=True)) == ["S", "S"]


def test_a_late_answer_is_taken_if_nobody_took_the_task(team):
    team.queue(1)
    task = team.first.next()
    expire_leases()
    assert team.first.answer(task).status_code == 200


def test_a_renewed_lease_is_not_taken(team):
    team.queue(1)
    task = team.first.next()
    team.second.work()
    expire_leases()
    team.first.ok("post", f"/api/tasks/{task['id']}/lease/")
    assert team.add("third", "annotator").next() is None


def test_a_skipped_comment_goes_to_others(team):
    team.queue(1)
    third = team.add("third", "annotator")
    task = team.first.next()
    team.first.ok("post", f"/api/tasks/{task['id']}/skip/", {"reason": "not my language"})
    assert "kept for others" in why_nothing(team.first)
    assert team.first.answer(task).status_code == 409
    assert len(team.second.work()) == len(third.work()) == 1


def test_a_skipped_comment_comes_back_last_if_there_is_nobody(team):
    team.queue(4)
    skipped = team.first.next()
    team.first.ok("post", f"/api/tasks/{skipped['id']}/skip/", {"reason": "later"})
    assert team.first.ok("get", "queues/labeling/")["waiting"] == 4
    order = [text(task) for task in team.first.work()]
    assert (len(order), order[-1]) == (4, text(skipped))


def test_a_skipped_comment_comes_back_when_the_others_stay_away(team):
    team.queue(1)
    team.add("third", "annotator")
    team.first.ok("post", f"/api/tasks/{team.first.next()['id']}/skip/", {"reason": "later"})
    Deferral.objects.update(until=timezone.now())
    assert team.first.next()


def test_an_answer_can_be_changed_until_the_stage_ends(team):
    team.queue(2)
    task, _ = team.first.work()
    assert team.first.answer(task, "F").status_code == 200
    assert team.first.ok("get", f"/api/tasks/{task['id']}/")["answer"]["label"] == "F"
    team.second.work()
    assert team.stage() == (1, "arbitration")
    assert team.first.answer(task, "S").status_code == 409
    assert Task.objects.get(pk=task["id"]).label == "F"


def test_the_same_answer_again_changes_nothing_even_after_the_stage(team):
    team.queue(1)
    [task] = team.first.work(answer=P)
    team.second.work(answer=P)
    events = Event.objects.count()
    assert team.first.answer(task, P).status_code == 200
    assert Event.objects.count() == events


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "label"),
        ({"label": "X"}, "label"),
        ({"label": ["P"]}, "label"),
        ({"label": "P", "fix_size": "S"}, "severity"),
        ({"label": "P", "severity": "low"}, "fix_size"),
        ({**P, "severity": "dire"}, "severity"),
        ({"label": "D", "duplicate_of": "nothing"}, "duplicate_of"),
        ({"label": "S", "reason": "a\0b"}, "reason"),
    ],
)
def test_an_invalid_answer_names_its_field(team, body, field):
    team.queue(1)
    response = team.first.answer(team.first.next(), body)
    assert (response.status_code, list(response.json())) == (400, [field])


def test_answers_are_read_in_any_letter_case(team):
    team.queue(1)
    body = {"label": "p", "severity": "Major", "fix_size": "m", "category": "Logic"}
    stored = team.first.answer(team.first.next(), body).json()
    assert [stored[name] for name in body] == ["P", "high", "M", "logic"]


def test_another_persons_task_does_not_exist(team):
    team.queue(1)
    assert team.second.answer(team.first.next()).status_code == 404


def test_earlier_comments_are_the_reviewers_own_and_for_a_live_run_the_humans(team):
    def row(reviewer, words, hour):
        at = f"2026-03-01T{hour:02}:00:00Z"
        return {"pr_id": "shop/1", "reviewer": reviewer, "original_comment": words, "created_at": at}

    rows = [row("live", "live two", 12), row("live", "live one", 10), row("replay", "replayed", 12)]
    rows += [row("people", "seen", 11), row("people", "not yet written", 13)]
    team.queue(rows, runs=[{"reviewer": "live", "kind": "live"}, {"reviewer": "people", "kind": "human"}])
    earlier = {text(task): {other["text"] for other in task["earlier"]} for task in team.first.work()}
    assert earlier == {
        "live one": set(),
        "live two": {"live one", "seen"},
        "replayed": set(),
        "seen": set(),
        "not yet written": {"seen"},
    }


def test_a_duplicate_names_its_original_in_the_gold_set(team):
    def answer(task):
        return {"label": "D", "duplicate_of": task["earlier"][0]["ref"]} if task["earlier"] else "S"

    team.queue(2)
    team.accept(answer)
    assert team.project.comments.get(label="D").duplicate_of == {"reviewer": "bot", "key": "0"}


def test_the_only_lead_is_not_offered_labelling(db):
    team = Team(roles={"lead": "lead annotator", "first": "annotator", "second": "annotator"})
    team.queue(3)
    assert "only lead" in why_nothing(team.lead)
    team.label("S", "H")
    team.lead.work("arbitration")
    team.lead.work("spot-check")
    assert team.stage() == (1, "accepted")


def test_two_leads_never_both_label_a_comment(db):
    team = Team(roles={"lead": "lead annotator", "deputy": "lead annotator", "first": "annotator"})
    team.queue(4)
    by_lead = [*team.lead.work(most=1), team.lead.next()]
    by_deputy = team.deputy.work()
    assert len(by_deputy) == 2
    assert not set(map(text, by_lead)) & set(map(text, by_deputy))


def test_too_small_a_team_is_told_so(db):
    team = Team(roles={"lead": "lead", "first": "annotator"})
    team.queue(2)
    assert "two annotators" in team.batch()["stuck"]
    team.first.work()
    assert "Nobody is eligible" in why_nothing(team.first)


def test_a_lead_frees_a_lease(team):
    team.queue(1)
    task = team.first.next()
    [lease] = team.lead.ok("get", "leases/")["results"]
    team.lead.ok("delete", f"leases/{lease['user_id']}/")
    assert "freed" in team.first.answer(task).json()["detail"]
    assert team.second.next()["id"] == task["id"]


def test_someone_who_leaves_keeps_their_labels_and_loses_their_lease(team):
    team.queue(2)
    team.first.work(most=1)
    held = team.first.next()
    team.lead.ok("patch", f"members/{team.first.member.pk}/", {"active": False})
    assert team.first.answer(held).status_code == 404
    assert len(team.second.work()) == 2
    assert [text(task) for task in team.add("third", "annotator").work()] == [text(held)]
    assert team.stage() == (1, "spot_check")
