from tests.cast import comment_rows


def test_a_lead_chooses_gold_labels_by_how_they_came_about(team):
    def matching(**criteria):
        rows = team.lead.ok("get", "relabellings/matching/", criteria)["results"]
        return [int(row["comment"]["text"][-1]) for row in rows]

    rows = comment_rows(4, per_pr=1)
    team.queue(rows[:2])
    team.label("S", lambda task: "H" if task["comment"]["text"] == "comment 0" else "S")
    team.arbitrator.work("arbitration", "S")
    team.lead.work("spot-check", "S")
    team.lead.ok("put", "guideline/", {"text": "A rule", "note": "new", "base": 1})
    team.queue([rows[2], rows[3] | {"label": "F"}])
    team.accept("H")

    assert matching() == [0, 1, 2, 3]
    assert (matching(label="S"), matching(pair="HS"), matching(pair="PS")) == ([0, 1], [0], [])
    assert (matching(version=1), matching(version=2), matching(batch=2)) == ([0, 1], [0, 1, 2], [2])
    assert (matching(text="MENT 3"), matching(text="3", label="S")) == ([3], [])
    page = team.lead.browser().get("/p/shop/guideline/label-again/?pair=HS&batch=&label=").text
    assert ("comment 0" in page, "comment 1" in page) == (True, False)

    sent = team.lead.ok("post", "relabellings/matching/", {"pair": "HS", "reason": "the new rule"})
    assert ([batch["size"] for batch in sent["results"]], matching()) == ([1], [1, 2, 3])
    team.accept("H")
    assert (matching(label="H"), matching(pair="HS"), matching(version=1)) == ([0, 2], [], [1])


def test_a_misspelt_criterion_sends_nothing(team):
    team.load(comment_rows(2, label="S"))
    refused = team.lead.call("post", "relabellings/matching/", {"labels": "H", "reason": "a new rule"})
    assert (refused.status_code, team.project.batches.count()) == (400, 0)
    assert "labels" in refused.json()
    page = team.lead.browser().get("/p/shop/guideline/label-again/?pair=SH&label=H&page=1").text
    assert "No gold label matches" in page
