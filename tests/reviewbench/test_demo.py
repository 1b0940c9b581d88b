from tests.cast import Team


def test_the_demo_has_work_for_each_role_and_a_filled_leaderboard(db):
    demo = Team.of_the_demo()
    assert demo.first.next() and demo.second.next()
    assert demo.arbitrator.next("arbitration")
    assert demo.lead.next("spot-check")
    assert [verdict["accepted"] for verdict in demo.batch(2)["verdicts"]] == [False, True]
    assert len(demo.second.ok("get", "precedents/")["results"]) >= 2
    assert [person.ok("get", "guideline/")["known_version"] for person in (demo.first, demo.second)] == [2, 1]

    runs = demo.leaderboard()["runs"]
    assert {run["verdict"]["code"] for run in runs} == {"worth", "costly", "unclear"}
    assert [run["name"] for run in runs if run["kind"] == "human"] == ["human"]
    assert [run["name"] for run in runs if run["basis"] == "estimated" and run["hits"]] == ["rookie"]
    page = demo.viewer.browser().get("/p/demo/leaderboard/").text
    assert "made up" in page
    assert "model-labelled" in page
    assert demo.lead.call("post", "/api/projects/", {"slug": "real"}).status_code == 403
