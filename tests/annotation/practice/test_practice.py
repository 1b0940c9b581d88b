from collections import Counter

import pytest

from annotation.practice import drawing
from annotation.practice.models import Attempt
from annotation.workflow.models import Deferral
from tests.cast import P, comment_rows

GOLD = "SSSSSSSSPHDF"


@pytest.fixture
def team(team):
    """Twelve gold comments, two that wait to be labelled, and a round of five."""
    rows = zip(comment_rows(len(GOLD)), GOLD, strict=True)
    team.load([row | (P if letter == "P" else {"label": letter}) for row, letter in rows])
    team.queue(comment_rows(14)[12:])
    team.set(practice_size=5)
    return team


def number(exercise):
    return int(exercise["comment"]["text"].split()[1])


def answer(person, exercise, label):
    return person.call("put", f"practice/exercises/{exercise['id']}/answer/", {"label": label})


def practise(person, wrong=0):
    """Go through one attempt, with the first `wrong` answers wrong."""
    person.ok("post", "practice/")
    done = []
    while exercise := person.ok("post", "practice/next/"):
        gold = GOLD[number(exercise)]
        label = gold if len(done) >= wrong else "F" if gold == "S" else "S"
        feedback = answer(person, exercise, label).json()
        assert (feedback["correct"], feedback["gold"]["label"]) == (label == gold, gold)
        done.append(exercise)
    return done


def status(person):
    return person.ok("get", "practice/")["status"]


def send_again(team, exercise):
    comment = team.project.comments.get(original_comment=exercise["comment"]["text"])
    team.lead.ok("post", "relabellings/", {"comments": [comment.pk], "reason": "a new rule"})


def test_a_newcomer_fails_tries_other_comments_and_passes(team):
    gold = team.gold()
    assert team.first.next() is None
    assert "Practice comes first" in team.first.ok("get", "queues/labeling/")["why_nothing"]

    first = practise(team.first, wrong=2)
    assert (status(team.first), team.first.next()) == ("required", None)
    second = practise(team.first, wrong=1)
    assert not {*map(number, first)} & {*map(number, second)}
    assert status(team.first) == "passed"
    assert team.first.next()

    results = team.lead.ok("get", "practice/results/")
    assert [[(a["matches"], a["passed"]) for a in row["attempts"]] for row in results] == [
        [(3, False), (4, True)],
        [],
    ]
    assert (team.gold(), team.lead.ok("get", "agreement/")["n"]) == (gold, 0)
    assert team.first.call("post", "practice/").status_code == 409


def test_when_the_comments_run_out_earlier_ones_return_and_say_so(team):
    team.set(practice_size=7)
    practise(team.first, wrong=7)
    again = practise(team.first)
    assert len({*map(number, again)}) == 7
    assert sum(exercise["seen_before"] for exercise in again) == 2


def test_an_answer_counts_once_and_cannot_be_changed(team):
    assert team.first.ok("post", "practice/") == team.first.ok("post", "practice/")
    exercise = team.first.ok("post", "practice/next/")
    assert team.first.ok("post", "practice/next/") == exercise
    early = team.first.browser().post(f"/p/shop/practice/next/?after=practice-{exercise['id']}")
    assert "data-answer" in early.text and "Gold label" not in early.text
    assert [answer(team.first, exercise, label).status_code for label in "XSSH"] == [400, 200, 200, 409]
    assert answer(team.second, exercise, "S").status_code == 404
    assert team.first.ok("get", "practice/")["attempts"][0]["answered"] == 1


def test_who_needs_no_practice(team):
    team.set(practice_size=13)
    assert status(team.first) == "too_few_gold_comments"
    assert team.first.work(most=1)
    team.set(practice_size=12)
    assert (status(team.first), status(team.second)) == ("experienced", "required")

    waiver = f"practice/waivers/{team.second.user.pk}/"
    team.lead.ok("put", waiver)
    assert status(team.second) == "waived"
    team.lead.ok("delete", waiver)
    assert team.second.next() is None
    team.lead.ok("put", waiver)
    assert team.second.next()


def test_a_comment_that_is_labelled_again_leaves_practice(team):
    team.first.ok("post", "practice/")
    exercise = team.first.ok("post", "practice/next/")
    send_again(team, exercise)
    assert answer(team.first, exercise, "S").status_code == 409
    done = practise(team.first)
    assert len(done) == 5 and number(exercise) not in map(number, done)


def test_a_comment_whose_answer_was_shown_goes_to_others_or_says_so(team):
    team.lead.ok("post", "batches/1/cancel/", {"reason": "out of the way"})
    seen = practise(team.first)[0]
    team.set(practice_size=0)
    team.add("third", "annotator")
    send_again(team, seen)
    assert team.first.next() is None
    assert team.first.browser().get(f"/p/shop/practice/{seen['id']}/").status_code == 409

    Deferral.objects.all().delete()
    cards = [
        person.browser().post("/p/shop/work/labeling/next/").text for person in (team.first, team.second)
    ]
    assert ["earlier label in practice" in card for card in cards] == [True, False]


def test_the_labels_are_spread_but_the_last_cannot_be_worked_out(team):
    attempt = Attempt.objects.create(member=team.first.member, size=5, pass_percent=80)
    labels = dict(team.project.comments.values_list("id", "label"))
    rounds = [Counter(labels[pk] for pk in drawing.draw(attempt, 5)) for _ in range(20)]
    assert {(drawn.total(), max(drawn.values()) <= 2) for drawn in rounds} == {(5, True)}
    assert any(len(drawn) < 5 for drawn in rounds)


def test_a_lead_is_told_when_a_batch_waits_for_a_newcomer(team):
    team.lead.ok("put", f"practice/waivers/{team.first.user.pk}/")
    team.first.work()
    assert (team.batch()["waits_for_practice"], team.batch()["stuck"]) == (True, None)
    assert "/people/practice/" in team.lead.browser().get("/p/shop/batches/").text
    practise(team.second)
    assert not team.batch()["waits_for_practice"]
