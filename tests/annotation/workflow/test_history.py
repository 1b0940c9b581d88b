import pytest
from django.db import DatabaseError, transaction

from annotation.projects.models import Event


def story(person):
    events = person.ok("get", "history/", {"batch": 1})["results"]
    return [(event["actor"], event["action"], event["reason"]) for event in reversed(events)]


def test_it_tells_who_did_what_and_why_once_the_round_has_ended(team):
    team.queue(1)
    [task] = team.first.work(answer="F")
    team.first.answer(task, "S", reason="on second thoughts")
    team.second.work(answer="H")
    team.arbitrator.work("arbitration", {"label": "S", "reason": "no failure"})
    assert story(team.lead) == [(None, "finished labelling", "")]
    team.lead.work("spot-check")
    assert story(team.lead) == [
        ("shop-first", "labelled", ""),
        ("shop-first", "changed an answer", "on second thoughts"),
        ("shop-second", "labelled", ""),
        (None, "finished labelling", ""),
        ("shop-arbitrator", "ruled", "no failure"),
        (None, "drew the sample", ""),
        ("shop-lead", "checked", ""),
        (None, "accepted the batch", ""),
    ]


def test_a_rejected_round_is_hidden_from_a_lead_who_may_label_the_next(team):
    team.queue(1)
    team.label({"label": "S", "reason": "first round"})
    team.lead.work("spot-check", "F")
    deputy = team.add("deputy", "lead", "annotator")
    assert "first round" in str(story(team.lead))
    assert len(team.batch()["samples"]) == 1
    assert "first round" not in str(story(deputy))
    assert deputy.ok("get", "batches/1/")["samples"] == []


def test_a_dispute_of_an_earlier_round_is_not_shown_again(team):
    team.queue(1)
    team.label("S", "H")
    [dispute] = team.arbitrator.work("arbitration")
    team.lead.work("spot-check", "F")
    assert team.arbitrator.call("get", f"/api/tasks/{dispute['id']}/").status_code == 409
    assert team.first.call("get", f"disputes/{dispute['id']}/").status_code == 404


@pytest.mark.parametrize("change", [lambda rows: rows.update(reason="rewritten"), lambda rows: rows.delete()])
def test_the_database_refuses_to_rewrite_it(team, change):
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        change(Event.objects.all())


def test_answers_on_a_restored_comment_stay_hidden_from_a_lead_who_may_label_it(team):
    team.queue(2)
    team.first.work(answer=lambda task: {"label": "S", "reason": f"on {task['comment']['text']}"})
    team.lead.ok("post", "exclusions/", {"pattern": "comment 0", "reason": "a mistake"})
    team.accept()
    team.lead.ok("delete", f"exclusions/{team.project.comments.get(key='0').pk}/")
    seen = str(story(team.add("deputy", "lead", "annotator")))
    assert ("on comment 0" in seen, "on comment 1" in seen) == (False, True)


def test_cancelling_keeps_the_rejected_rounds(team):
    team.queue(1)
    for _ in range(2):
        team.label()
        team.lead.work("spot-check", "F")
    team.lead.ok("post", "batches/1/cancel/", {"reason": "hopeless"})
    assert [sample["round"] for sample in team.batch()["samples"]] == [2, 1]


@pytest.mark.parametrize(
    ("method", "path"), [("get", "history/?cursor=cD14"), ("delete", f"flags/{10**25}/")]
)
def test_a_number_that_is_none_is_no_error(team, method, path):
    assert team.lead.call(method, path).status_code in (204, 404)
