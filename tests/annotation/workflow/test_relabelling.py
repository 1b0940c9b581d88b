import pytest

from annotation.workflow import hooks
from tests.cast import P, comment_rows
from tests.evaluation.gold.cast import LEAK, RACE, Desk, figures, records


def send(team, *texts):
    comments = team.project.comments.filter(original_comment__in=texts)
    body = {"comments": list(comments.values_list("id", flat=True)), "reason": "All were marked-old."}
    return team.lead.ok("post", "relabellings/", body)


@pytest.fixture
def gold(team):
    team.load(**records())
    return team


def test_the_old_label_stands_until_acceptance_and_then_every_run_is_rescored(gold):
    desk, labels = Desk(gold), gold.gold()
    leak, race = desk.defect_of(LEAK), desk.defect_of(RACE)
    desk.do("move", comment=desk.comment("Check the connection in the retry loop")["id"], defect_id=race)
    recall = figures(gold, "recall")
    send(gold, LEAK, RACE)

    def answer(task):
        assert task["answer"] is None
        assert "marked-old" not in str(task)
        return "H" if task["comment"]["text"] == LEAK else "F"

    gold.label(answer)
    assert (gold.gold(), figures(gold, "recall")) == (labels, recall)
    gold.lead.work("spot-check", answer)
    assert gold.gold() == labels | {LEAK: "H", RACE: "F"}
    assert figures(gold, "recall") == {"terse": 0, "chatty": 1} != recall

    desk.read()
    assert (desk.defect_of(LEAK), desk.defect_of(RACE), desk.defect(race)) == (leak, None, None)
    assert not gold.project.comments.filter(defect_id=race).exists()
    events = gold.lead.ok("get", "history/")["results"]
    replaced = [event["detail"] for event in events if event["action"] == "replaced a gold label"]
    assert sorted((d["label"], d["was"]) for d in replaced) == [(new, "P high S logic") for new in "FH"]

    gold.load(**records())
    assert gold.gold()[RACE] == "F"


def test_cancelling_leaves_all_as_it_was(gold):
    before = list(gold.project.comments.order_by("id").values())
    assert send(gold, LEAK)["count"] == 1
    assert send(gold, LEAK)["count"] == 0
    gold.label("F")
    gold.lead.ok("post", "batches/1/cancel/", {"reason": "The rule is withdrawn."})
    assert list(gold.project.comments.order_by("id").values()) == before


def test_only_gold_labels_can_be_sent(team):
    team.load(comment_rows(1))
    body = {"comments": [team.project.comments.get().pk], "reason": "A new rule."}
    refused = team.lead.call("post", "relabellings/", body)
    assert (refused.status_code, "no gold label" in refused.text) == (400, True)


def test_a_label_outside_the_gold_set_is_replaced_too(team):
    rows = comment_rows(2)
    team.load([rows[0] | P | {"defect_id": "d1"}, rows[1]])
    send(team, "comment 0")
    team.accept("S")
    assert list(team.project.comments.filter(label="S").values_list("severity", "defect_id")) == [
        (None, None)
    ]


def test_those_who_may_know_the_old_label_come_last(team, monkeypatch):
    team.queue(1)
    team.accept()
    reader, practised = team.add("reader", "annotator", "viewer"), team.add("practised", "annotator")
    monkeypatch.setattr(hooks, "shown_gold", [lambda ids: [(pk, practised.user.pk) for pk in ids]])
    fresh = [team.add(name, "annotator") for name in ("third", "fourth")]
    send(team, "comment 0")
    assert [person.next() for person in (team.first, reader, practised)] == [None] * 3
    assert all(person.next() for person in fresh)


def test_the_history_keeps_that_an_old_label_was_vague(team):
    team.load(comment_rows(1, label="S", vague=True))
    team.lead.ok("post", "relabellings/matching/", {"reason": "a new rule"})
    team.accept("S")
    assert team.lead.ok("get", "history/")["results"][0]["detail"] == {"label": "S", "was": "S vague"}
