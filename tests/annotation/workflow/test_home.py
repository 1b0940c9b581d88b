"""What each person is told to do next."""

from annotation.projects.members import add_member
from annotation.workflow import hooks
from annotation.workflow.models import Task
from tests.cast import Team


def waiting(person):
    rows = person.ok("get", "/api/waiting/")["results"]
    return {row["project"]: {item["what"]: item["count"] for item in row["waiting"]} for row in rows}


def test_each_role_has_its_counts_across_projects(team):
    team.queue(3)
    team.label("S", "H")
    asked = team.arbitrator.next("arbitration")
    team.arbitrator.ok("post", f"/api/tasks/{asked['id']}/question/", {"text": "Why?"})

    other = Team("other", roles={"lead": "lead"}, batch_size=2)
    add_member(project=other.project, username="shop-first", roles=["annotator"], by=None)
    add_member(project=other.project, username="shop-lead", roles=["lead"], by=None)
    other.queue(5)
    other.load([{"pr_id": "late", "original_comment": "One more."}])
    task = team.first.ok("post", "/api/projects/other/queues/labeling/next/")
    team.first.ok("post", f"/api/tasks/{task['id']}/skip/", {"reason": "A command.", "no_finding": True})

    assert waiting(team.first) == {"other": {"labeling": 5}, "shop": {"questions": 1, "disputes": 2}}
    assert waiting(team.lead) == {
        "other": {"stuck": 3, "flags": 1, "unqueued": 1},
        "shop": {"arbitration": 2},
    }
    assert waiting(team.viewer) == {"shop": {}}
    page = team.lead.browser().get("/").text
    assert "<strong>3</strong> batches that are stuck" in page
    assert "<strong>2</strong> disputes to settle" in page


def test_a_gate_keeps_a_person_from_labelling_and_says_where_to_go(team, monkeypatch):
    barrier = hooks.Barrier("Not yet", "Read the rules first.", "/rules/", "Read them")
    monkeypatch.setattr(hooks, "gates", [lambda member: barrier if member == team.first.member else None])
    team.queue(2)
    assert waiting(team.first) == {"shop": {"labeling": 2}}

    team.set(practice_size=5)
    assert (team.first.next(), waiting(team.first)) == (None, {"shop": {}})
    assert barrier.detail in team.first.ok("get", "queues/labeling/")["why_nothing"]
    browser = team.first.browser()
    assert barrier.detail in browser.post("/p/shop/work/labeling/next/").text
    for path in ("/p/shop/", "/projects/"):
        assert 'href="/rules/"' in browser.get(path).text
    assert not Task.objects.exclude(assignee=None).exists()
    assert team.second.next()


def test_the_history_and_a_lost_lease_are_worded_for_their_reader(team):
    team.queue(1)
    task = team.first.next()
    team.lead.ok("delete", f"leases/{team.first.user.pk}/")
    team.first.client.credentials(
        HTTP_AUTHORIZATION=f"Token {team.first.token}", HTTP_ACCEPT_LANGUAGE="zh-CN"
    )
    assert "负责人解除了你的占用" in team.first.answer(task).json()["detail"]
    for language, words in (("en", ("Queued batches", "comments: 1")), ("zh-CN", ("创建了批次", "评论：1"))):
        page = team.lead.browser().get("/p/shop/history/", HTTP_ACCEPT_LANGUAGE=language).text
        assert all(word in page for word in words)
