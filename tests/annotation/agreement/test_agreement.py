from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from annotation.projects.models import Project
from annotation.workflow.models import Task
from tests.cast import P, comment_rows


def saying(letters):
    """Answers "comment n" with the nth of `letters`, round and round."""

    def answer(task):
        letter = letters[int(task["comment"]["text"].split()[1]) % len(letters)]
        return P if letter == "P" else letter

    return answer


def play(team, first, second, final, *, start=0):
    team.queue(comment_rows(start + len(first))[start:])
    team.label(saying(first), saying(second))
    team.arbitrator.work("arbitration", saying(final))
    team.lead.work("spot-check", saying(final))


def page(person, path):
    response = person.browser().get(f"/p/shop/{path}")
    assert response.status_code == 200
    return " ".join(response.text.split())


def texts(found):
    return sorted(case["comment"]["text"] for case in found["results"])


def test_ppff_against_pfff_and_a_person_who_leaves(team):
    play(team, "PPFF", "PFFF", "PFFF")
    figures = team.lead.ok("get", "agreement/")
    assert figures["pairs"] == [
        {"annotators": ["shop-second", "shop-first"], "n": 4, "agreement": 0.75, "kappa": 0.5}
    ]
    assert [(p["name"], p["agreement"]) for p in figures["annotators"]] == [
        ("shop-second", 1),
        ("shop-first", 0.75),
    ]
    assert (figures["n"], figures["agreement"], figures["alpha"]) == (4, 0.75, pytest.approx(8 / 15))

    team.queue(comment_rows(2, reviewer="later"))
    team.first.next()
    before = team.gold(), team.leaderboard(), team.lead.ok("get", "agreement/")
    team.lead.ok("patch", f"members/{team.first.member.pk}/", {"active": False})
    assert (team.gold(), team.leaderboard(), team.lead.ok("get", "agreement/")) == before
    assert not Task.objects.filter(closed_at=None, assignee=team.first.user).exists()


def test_one_label_for_everything_and_people_who_share_nothing(team):
    third = team.add("third", "annotator")
    team.queue(4)
    team.first.work(answer="F")
    team.second.work(answer="F", most=2)
    third.work(answer="F")
    team.lead.work("spot-check", "F")
    figures = team.lead.ok("get", "agreement/")
    assert (figures["agreement"], figures["alpha"], figures["costliest"]) == (1, None, None)
    assert [(p["n"], p["agreement"], p["kappa"]) for p in figures["pairs"]] == [(2, 1, None)] * 2 + [
        (0, None, None)
    ]
    shown = page(team.lead, "agreement/")
    assert all(words in shown for words in ("no shared comments", "100%", "<strong>n/a</strong>"))


def test_it_finds_the_missing_rule_and_shows_what_the_rule_did(team):
    play(team, "SSSSHHPF", "SHHSSHPS", "SSSSHHPF")
    Project.objects.update(guideline_version=2)
    play(team, "SHPF", "SHPF", "SHPF", start=8)

    first = team.lead.ok("get", "agreement/?version=1")
    assert first["costliest"] == {
        "labels": "HS",
        "n": 3,
        "finals": {"S": 2, "H": 1},
        "share": 0.75,
        "agreement_without": 7 / 8,
    }
    assert [(v["version"], v["n"], v["agreement"]) for v in first["versions"]] == [(1, 8, 0.5), (2, 4, 1)]
    assert [(b["first"], b["version"], b["agreement"]) for b in first["batches"]] == [(1, 1, 0.5), (2, 2, 1)]
    assert "<strong>92%</strong> instead of 67%" in page(team.arbitrator, "agreement/")

    found = team.arbitrator.ok("get", "agreement/differences/?labels=SH")
    assert texts(found) == ["comment 1", "comment 2", "comment 4"]
    assert {case["final"]["reason"] for case in found["results"]} == {"a ruling"}
    assert page(team.arbitrator, "agreement/differences/?labels=HS").count("a ruling") == 3
    assert texts(team.lead.ok("get", "agreement/differences/?first=2")) == []
    assert team.lead.call("get", "agreement/differences/?labels=X").status_code == 400

    assert texts(team.first.ok("get", "my-results/overruled/")) == []
    assert texts(team.second.ok("get", "my-results/overruled/?label=H&final=S")) == ["comment 1", "comment 2"]
    mine = team.second.ok("get", "my-results/")
    assert (mine["n"], mine["agreement"]) == (12, 8 / 12)
    assert mine["commonest_slip"] == {"label": "H", "final": "S", "n": 2}
    assert page(team.second, "my-results/").count("a ruling") == 4


def test_only_the_accepted_round_counts_and_a_concession_rewrites_nothing(team):
    team.queue(2)
    team.label("F")
    team.lead.work("spot-check", "S")
    team.first.ok("post", f"/api/tasks/{team.first.next()['id']}/skip/", {"reason": "later"})
    team.label({"label": "S", "reason": "signed, first"}, "H")
    team.first.work()
    team.arbitrator.ok(
        "post", f"/api/tasks/{team.arbitrator.next('arbitration')['id']}/skip/", {"reason": "no"}
    )
    for dispute in Task.objects.filter(queue="arbitration"):
        team.second.ok("post", f"disputes/{dispute.pk}/concession/")
    assert team.lead.ok("get", "agreement/")["n"] == team.second.ok("get", "my-results/")["n"] == 0
    assert "Nothing to measure yet" in page(team.lead, "agreement/")

    Task.objects.filter(assignee=team.first.user).update(leased_at=F("closed_at") - timedelta(seconds=42))
    team.lead.work("spot-check", "S")
    figures = team.lead.ok("get", "agreement/")
    assert [cell for cell in figures["matrix"] if cell["n"]] == [{"labels": "HS", "n": 2, "finals": {"S": 2}}]
    assert [(p["agreement"], p["skips"]) for p in figures["annotators"]] == [(1, 1), (0, 0)]
    assert figures["annotators"][0]["median_seconds"] == 42
    cases = team.second.ok("get", "my-results/overruled/")["results"]
    assert [(c["yours"]["label"], c["settled_by"], c["final"]["reason"]) for c in cases] == [
        ("H", "concession", "")
    ] * 2


def test_a_reason_names_nobody(team):
    team.queue(1)
    team.label("S", "H")
    team.arbitrator.work("arbitration", {"label": "S", "reason": "shop-first is right"})
    team.lead.work("spot-check", "S")
    [case] = team.second.ok("get", "my-results/overruled/")["results"]
    assert team.second.ok("get", f"cases/{case['id']}/")["final"]["reason"] == "… is right"

    team.set(practice_size=1)
    newcomer = team.add("newcomer", "annotator")
    newcomer.ok("post", "practice/")
    answer = f"practice/exercises/{newcomer.ok('post', 'practice/next/')['id']}/answer/"
    assert newcomer.ok("put", answer, {"label": "H"})["gold"]["reason"] == "… is right"


def test_three_slots_and_a_label_that_the_spot_check_changed(team):
    team.set(slots=3, sample_percent=100, pass_percent=50)
    third = team.add("third", "annotator")
    team.queue(3)
    team.label(saying("SSS"), saying("SSH"))
    third.work(answer=saying("SHF"))
    team.arbitrator.work("arbitration", "F")
    team.lead.work("spot-check", saying("DSF"))
    figures = team.lead.ok("get", "agreement/")
    assert (figures["n"], figures["agreement"], len(figures["pairs"])) == (3, 4 / 9, 3)
    assert (figures["costliest"]["n"], figures["costliest"]["agreement_without"]) == (2, 7 / 9)
    cases = team.lead.ok("get", "agreement/differences/")["results"]
    assert {(c["labels"], c["final"]["label"], c["settled_by"]) for c in cases} == {
        ("SSS", "D", "spot_check"),
        ("HSS", "S", "majority"),
        ("HSF", "F", "ruling"),
    }


def test_a_comment_that_is_excluded_or_labelled_again(team):
    play(team, "SSS", "HHS", "SSS")
    whole = team.lead.ok("get", "agreement/")
    zero, one, _ = team.project.comments.order_by("id").values_list("id", flat=True)
    team.lead.ok("post", "exclusions/", {"pattern": "comment 0", "reason": "noise"})
    assert [team.lead.ok("get", "agreement/")[key] for key in ("n", "agreement")] == [2, 0.5]
    team.lead.ok("delete", f"exclusions/{zero}/")
    assert team.lead.ok("get", "agreement/") == whole

    team.lead.ok("post", "relabellings/", {"comments": [one], "reason": "a new rule"})
    assert texts(team.second.ok("get", "my-results/overruled/")) == ["comment 0"]
    assert texts(team.lead.ok("get", "agreement/differences/")) == ["comment 0"]


def test_many_batches_are_pooled_and_cost_no_more_queries(team, monkeypatch):
    def queries():
        browser = team.lead.browser()
        with CaptureQueriesContext(connection) as captured:
            browser.get("/p/shop/agreement/")
        return len(captured)

    monkeypatch.setattr("annotation.agreement.trend.MOST_POINTS", 2)
    monkeypatch.setattr("annotation.agreement.cases.A_PAGE", 2)
    team.set(batch_size=1)
    play(team, "S", "H", "S")
    few = queries()
    play(team, "SSSS", "HHSS", "SSSS", start=1)
    points = team.lead.ok("get", "agreement/")["batches"]
    assert [(point["first"], point["last"], point["n"]) for point in points] == [(1, 3, 3), (4, 5, 2)]
    assert queries() == few

    latest = team.lead.ok("get", "agreement/differences/")
    rest = team.lead.ok("get", f"agreement/differences/?before={latest['older']}")
    assert (texts(latest), texts(rest), rest["older"]) == (["comment 1", "comment 4"], ["comment 0"], None)


def test_a_rejected_round_tells_its_annotators_kinds_but_not_its_checker(team):
    team.set(sample_percent=100)
    team.queue(7)
    team.label(saying("SSSSSSD"))
    team.lead.work("spot-check", saying("HHSSSSF"))
    told = [{"batch": 1, "round": 1, "kinds": [{"label": "S", "lead_label": "H", "count": 2}]}]
    assert team.first.ok("get", "my-results/")["rejections"] == told
    assert "where the lead said" in page(team.first, "my-results/")
    assert "where the lead said" in team.first.browser().post("/p/shop/work/labeling/next/").text

    team.add("other-lead", "lead")
    team.lead.ok("patch", f"members/{team.lead.member.pk}/", {"roles": ["lead", "annotator"]})
    assert team.lead.next()
    assert team.lead.ok("get", "my-results/")["rejections"] == []
