from playwright.sync_api import expect

from tests.browser.test_reports import OVERFLOWING
from tests.cast import jsonl
from tests.evaluation.reports.estimated import gold_rows, later_rows, scripted


def test_an_upload_is_estimated_and_its_uncertain_comments_are_sent(team, visit, worker, monkeypatch):
    monkeypatch.setattr("evaluation.reports.estimates.making.matcher_for", lambda project, job: scripted)
    team.load(gold_rows())
    lead = visit(team.lead, "data/")
    lead.upload(comments=jsonl(later_rows()))
    lead.follow("See the leaderboard")
    lead.sees("By estimate, later would rank no. 2.")
    expect(lead.page.locator(".ranking .hollow")).to_contain_text("0% judged by people")

    lead.page.set_viewport_size({"width": 360, "height": 740})
    lead.follow("Estimates")
    lead.sees("1 uncertain, 3 possible new defects and 5 more")
    assert lead.page.evaluate(OVERFLOWING) == []
    lead.follow("Send only the 1 uncertain")
    lead.go("leaderboard/estimates/")
    lead.follow("Send the 3 that need people")
    lead.go("leaderboard/estimates/")
    lead.follow("Send the remaining 5")
    assert [team.batch(number)["size"] for number in (1, 2, 3)] == [1, 3, 5]
