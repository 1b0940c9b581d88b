import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from annotation.workflow.models import Flag, Task
from tests.cast import P, Team, run_waiting


@pytest.fixture
def dispute(team):
    team.queue(1)
    team.label({"label": "S", "reason": "only a name"}, {"label": "H", "reason": "near the bug"})
    return team.arbitrator.next("arbitration")


def test_agreement_passes_the_stage(team):
    team.queue(3)
    team.label(P, {**P, "severity": "critical", "fix_size": "M"})
    assert team.stage() == (1, "spot_check")


def test_it_opens_only_when_the_batch_has_all_its_answers(team):
    team.queue(2)
    team.first.work(answer="S")
    team.second.work(answer="F", most=1)
    assert team.arbitrator.next("arbitration") is None
    assert team.first.ok("get", "disputes/")["results"] == []


def test_merged_details_and_rulings_become_gold(team):
    def second(task):
        return (
            "F" if task["comment"]["text"] == "comment 0" else {**P, "severity": "critical", "fix_size": "M"}
        )

    team.queue(10)
    team.label(P, second)
    ruling = {**P, "severity": "low"}
    assert len(team.arbitrator.work("arbitration", ruling)) == 1
    [checked] = team.lead.work("spot-check", {**P, "severity": "blocker"})
    expected = {f"comment {n}": "critical" for n in range(10)} | {"comment 0": "low"}
    expected[checked["comment"]["text"]] = "blocker"
    assert dict(team.project.comments.values_list("original_comment", "severity")) == expected
    assert set(team.project.comments.values_list("fix_size", flat=True)) == {"S"}


def test_the_arbitrator_sees_only_a_and_b(team, dispute):
    assert [answer["by"] for answer in dispute["answers"]] == ["A", "B"]
    assert {answer["reason"] for answer in dispute["answers"]} == {"only a name", "near the bug"}
    page = team.arbitrator.browser().post("/p/shop/work/arbitration/next/").text
    assert "only a name" in page
    for shown in (str(dispute), page):
        assert "shop-first" not in shown
        assert "shop-second" not in shown


def test_a_is_not_always_the_same_person(team):
    team.queue(25)
    team.label("S", "H")
    assert {task["answers"][0]["label"] for task in team.arbitrator.work("arbitration")} == {"S", "H"}


def test_a_ruling_needs_a_reason_and_the_first_stands(team, dispute):
    assert team.arbitrator.answer(dispute, "S", reason=" ").status_code == 400
    assert team.arbitrator.answer(dispute, "S").status_code == 200
    assert team.arbitrator.answer(dispute, "S").status_code == 200
    assert team.arbitrator.answer(dispute, "F").status_code == 409
    assert team.first.call("post", f"disputes/{dispute['id']}/concession/").status_code == 409


def test_nobody_arbitrates_their_own_label(db):
    team = Team(roles={"lead": "lead", "first": "annotator arbitrator", "second": "annotator"})
    team.queue(1)
    team.label("S", "F")
    assert team.first.next("arbitration") is None
    with pytest.raises(IntegrityError), transaction.atomic():
        Task.objects.filter(queue="arbitration").update(assignee=team.first.user)
    assert team.lead.next("arbitration")


def test_asking_parks_the_dispute_until_both_reply(team, dispute):
    team.first.ok("post", f"disputes/{dispute['id']}/replies/", {"text": "before the question"})
    team.arbitrator.ok("post", f"/api/tasks/{dispute['id']}/question/", {"text": "Which failure?"})
    team.second.ok("post", f"disputes/{dispute['id']}/replies/", {"text": "An empty cart."})
    assert team.arbitrator.next("arbitration") is team.lead.next("arbitration") is None
    assert "Waiting for the annotators" in team.arbitrator.ok("get", "queues/arbitration/")["why_nothing"]
    assert team.batch()["parked"] == 1

    mine = team.first.ok("get", f"disputes/{dispute['id']}/")
    team.first.ok("post", f"disputes/{dispute['id']}/replies/", {"text": "None."})
    thread = team.arbitrator.next("arbitration")["thread"]
    other = {"A": "B", "B": "A"}[mine["you"]]
    assert [reply["by"] for reply in thread] == [mine["you"], "Arbitrator", other, mine["you"]]


def test_a_parked_dispute_returns_after_the_wait(team, dispute):
    team.arbitrator.ok("post", f"/api/tasks/{dispute['id']}/question/", {"text": "Which failure?"})
    waits = Task.objects.get(pk=dispute["id"]).held_until - timezone.now()
    assert round(waits.total_seconds() / 3600) == 24
    Task.objects.update(held_until=timezone.now())
    assert team.lead.next("arbitration")["id"] == dispute["id"]


def test_conceding_settles_it_and_rewrites_no_answer(team, dispute):
    team.first.ok("post", f"disputes/{dispute['id']}/concession/")
    late = team.arbitrator.answer(dispute, "H", reason="near the bug")
    assert (late.status_code, "conceded" in late.json()["detail"]) == (409, True)
    assert team.second.call("post", f"disputes/{dispute['id']}/concession/").status_code == 409
    assert set(Task.objects.filter(queue="labeling").values_list("label", flat=True)) == {"S", "H"}
    team.lead.work("spot-check", "H")
    assert team.gold() == {"comment 0": "H"}


def test_only_its_two_annotators_reach_a_thread(team, dispute):
    third = team.add("third", "annotator")
    for method, path in (("get", ""), ("post", "replies/"), ("post", "concession/")):
        assert third.call(method, f"disputes/{dispute['id']}/{path}", {"text": "hello"}).status_code == 404


def test_what_people_write_is_masked_by_the_rules_that_were_there_before_it(team):
    team.queue(1)
    team.lead.ok("post", "redaction/rules/", {"kind": "term", "values": ["falcon"]})
    team.lead.ok("post", "redaction/apply/")
    run_waiting()
    said = "ask about falcon"
    team.lead.ok("patch", "batches/1/", {"note": said})
    task = team.first.next()
    team.first.ok("post", f"/api/tasks/{task['id']}/skip/", {"reason": said, "no_finding": True})
    flag = Flag.objects.get().reason
    team.label({"label": "S", "reason": said}, "H")
    dispute = team.arbitrator.next("arbitration")["id"]
    team.arbitrator.ok("post", f"/api/tasks/{dispute}/question/", {"text": said})
    team.first.ok("post", f"disputes/{dispute}/replies/", {"text": said})
    shown = str([task["note"], flag, team.second.ok("get", "disputes/")])
    assert (shown.count("ask about ‹term-"), "falcon" in shown) == (5, False)
