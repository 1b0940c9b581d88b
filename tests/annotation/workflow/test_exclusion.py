from annotation.workflow.models import Task
from tests.cast import P, Team


def messages(*texts):
    return [{"pr_id": "shop/1", "reviewer": "bot", "original_comment": text} for text in texts]


def exclude(team, **what):
    return team.lead.ok("post", "exclusions/", {"reason": "no finding", **what})["excluded"]


def test_a_command_and_a_summary_leave_the_denominator(team):
    team.queue(messages("/review", "## Walkthrough\nAdds retries.", "A retry leaks; see /review/pool.py"))
    assert team.lead.ok("get", "exclusions/", {"pattern": "/REVIEW"})["count"] == 1
    assert exclude(team, pattern="/REVIEW") == exclude(team, pattern="*walkthrough*") == 1
    team.accept(P)
    board = team.leaderboard()
    assert (board["runs"][0]["comments"], board["runs"][0]["precision"]) == (1, 1)
    assert board["left_out"]["comments_excluded"] == 2
    assert [row["reason"] for row in team.lead.ok("get", "exclusions/")["results"]] == ["no finding"] * 2


def test_only_the_star_is_special_in_a_pattern(team):
    team.load(messages("[bot] ok?", "b ok!", "ÜBERSICHT: 100%"))
    assert exclude(team, pattern="[bot] ok?") == exclude(team, pattern="übersicht*") == 1


def test_a_flag_waits_for_a_lead(team):
    team.queue(messages("LGTM", "Thanks!"))
    for _ in range(2):
        task = team.first.next()
        team.first.ok("post", f"/api/tasks/{task['id']}/skip/", {"reason": "approval", "no_finding": True})
    one, other = team.lead.ok("get", "flags/")["results"]
    assert one["reason"] == "approval"
    exclude(team, comment=one["id"])
    team.lead.ok("delete", f"flags/{other['id']}/")
    assert team.lead.ok("get", "flags/")["results"] == []
    assert [task["comment"]["text"] for task in team.first.work()] == [other["text"]]


def test_excluding_the_last_open_comment_moves_the_batch_on(team):
    team.queue(2)
    team.first.work()
    team.second.work(most=1)
    held = team.second.next()
    exclude(team, pattern=held["comment"]["text"])
    assert "excluded" in team.second.answer(held).json()["detail"]
    assert (team.stage(), team.batch()["size"]) == ((1, "spot_check"), 1)


def test_an_excluded_sample_is_replaced(team):
    team.queue(10)
    team.label()
    excluded = team.lead.next("spot-check")["comment"]["text"]
    exclude(team, pattern=excluded)
    assert team.stage() == (1, "spot_check")
    assert len(team.lead.work("spot-check")) == 1
    assert (len(team.gold()), excluded in team.gold()) == (9, False)


def test_a_batch_with_nothing_left_is_cancelled(team):
    team.queue(2)
    exclude(team, pattern="*")
    assert team.stage() == (1, "cancelled")
    assert not Task.objects.filter(closed_at=None).exists()


def test_a_restored_comment_is_labelled_in_a_new_batch_only(team):
    team.queue(2)
    exclude(team, pattern="comment 0")
    team.lead.ok("delete", f"exclusions/{team.project.comments.get(key='0').pk}/")
    team.lead.ok("post", "batches/")
    team.lead.ok("post", "batches/1/cancel/", {"reason": "start again"})
    assert [(task["batch"], task["comment"]["text"]) for task in team.first.work()] == [(2, "comment 0")]
    assert team.lead.ok("post", "batches/")["results"][0]["size"] == 1


def test_another_projects_comment_is_out_of_reach(team):

    other = Team("other")
    other.load(messages("theirs"))
    assert exclude(team, comment=other.project.comments.get().pk) == 0
