import pytest

from annotation.workflow.models import Queue, Task
from tests.cast import comment_rows, run_waiting

LEAK = "The connection leaks on retry.\n\n— sniper-bot"
CHINESE = "重试时旧连接没有释放"


def row(text, pr="shop/1", line=1, reviewer="sniper-bot"):
    place = {"file_path": "cart.py", "line_range": [line, line]}
    return {"pr_id": pr, "reviewer": reviewer, "original_comment": text, **place}


def rule(team, rows):
    """Take the rows as far as their spot check, each with a ruling of H that is made a precedent."""
    team.queue(rows)
    team.label("S", "H")
    reason = "shop-first missed the trigger that sniper-bot names."
    for task in team.arbitrator.work("arbitration", {"label": "H", "reason": reason}):
        team.arbitrator.ok("put", f"precedents/{task['id']}/")


def found(person, q=""):
    return [p["comment"]["text"] for p in person.ok("get", "precedents/", {"q": q})["results"]]


@pytest.fixture
def ruled(team):
    rule(team, [row(LEAK), row(CHINESE, "shop/2")])
    team.lead.work("spot-check", "H")
    return team


def test_a_precedent_is_found_only_once_its_batch_is_accepted_with_that_label(team):
    team.set(sample_percent=100, pass_percent=50)
    rule(team, [row("upheld"), row("overturned", line=50)])
    ruling = Task.objects.filter(queue=Queue.ARBITRATION).first()
    assert found(team.first) == found(team.lead) == team.lead.ok("get", "rulings/")["results"] == []
    assert team.lead.call("delete", f"precedents/{ruling.pk}/").status_code == 404
    team.lead.work("spot-check", lambda task: "H" if task["comment"]["text"] == "upheld" else "F")
    assert found(team.first) == ["upheld"]


def test_a_rejected_round_gives_no_precedent(team):
    rule(team, comment_rows(1))
    team.lead.work("spot-check", "F")
    team.accept("H")
    assert (team.gold(), found(team.first)) == ({"comment 0": "H"}, [])


def test_search_in_both_languages_finds_no_name(ruled):
    leak = "The connection leaks on retry."
    assert found(ruled.first, "RETRY connection") == [leak]
    assert found(ruled.first, "连接释放") == found(ruled.first, "H 释放") == [CHINESE]
    assert found(ruled.first, "H") == [CHINESE, leak]
    assert [found(ruled.first, q) for q in ("S", "sniper", "shop-first", "内存泄漏")] == [[]] * 4
    [precedent] = ruled.first.ok("get", "precedents/", {"q": "leaks"})["results"]
    assert precedent["reason"] == "… missed the trigger that ‹reviewer› names."
    assert precedent["first_labels"] == ["H", "S"]


@pytest.mark.parametrize(
    "twin", [row("In other words", line=4, reviewer="new"), row(LEAK, "shop/9", reviewer="new")]
)
def test_a_precedent_is_withheld_while_its_twin_is_in_a_batch(ruled, twin):
    ruled.queue([twin])
    assert found(ruled.first) == found(ruled.lead) == [CHINESE]
    assert "connection leaks" not in ruled.arbitrator.browser().get("/p/shop/guideline/rulings/").text
    ruled.accept()
    assert len(found(ruled.first)) == 2


def test_nobody_finds_precedents_of_a_pr_that_they_are_judging(ruled):
    ruled.queue([row("Far away", line=90, reviewer="new")])
    ruled.first.work()
    assert (found(ruled.first), len(found(ruled.second))) == ([CHINESE], 2)


def test_a_comment_that_is_labelled_again_is_no_precedent_meanwhile(ruled):
    ruled.lead.ok("post", "relabellings/matching/", {"text": "leaks", "reason": "a new rule"})
    assert found(ruled.first) == [CHINESE]


def test_any_arbitrator_rewords_or_withdraws_a_precedent_and_the_ruling_stays(ruled):
    url = f"precedents/{ruled.first.ok('get', 'precedents/')['results'][0]['id']}/"
    ruled.lead.ok("put", url, {"rule": "A trigger is enough"})
    assert found(ruled.first, "enough") == [CHINESE]
    ruled.lead.ok("delete", url)
    assert CHINESE not in found(ruled.first)
    assert [r["is_precedent"] for r in ruled.arbitrator.ok("get", "rulings/")["results"]] == [False, True]
    actions = [event["action"] for event in ruled.lead.ok("get", "history/")["results"]]
    assert actions[:2] == ["withdrew a precedent", "made a precedent"]


def test_a_reason_is_masked_by_the_rules_that_were_there_before_it(team):
    team.lead.ok("post", "redaction/rules/", {"kind": "term", "values": ["trigger"]})
    team.lead.ok("post", "redaction/apply/")
    run_waiting()
    rule(team, comment_rows(1))
    team.lead.work("spot-check", "H")
    [precedent] = team.viewer.ok("get", "precedents/")["results"]
    [case] = team.first.ok("get", "my-results/overruled/")["results"]
    assert precedent["reason"] == case["final"]["reason"]
    assert "missed the ‹term-" in precedent["reason"]
    assert found(team.viewer, "trigger") == []


def test_a_precedent_is_no_exercise_since_anyone_may_have_read_it(ruled):
    ruled.set(practice_size=1)
    assert ruled.add("newcomer", "annotator").ok("get", "practice/")["status"] == "too_few_gold_comments"
