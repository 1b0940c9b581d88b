import re

from playwright.sync_api import expect

from tests.cast import comment_rows


def test_a_ruling_and_an_edit_reach_an_annotator_at_work(team, visit):
    team.queue(comment_rows(1, original_comment="重试时旧连接没有释放"))
    team.label("S", "H")
    arbitrator = visit(team.arbitrator, "work/arbitration/")
    arbitrator.write("h", "It names the trigger.")
    arbitrator.press("y")
    arbitrator.sees("It is a precedent once its batch is accepted")
    team.lead.work("spot-check", "H")

    team.queue(comment_rows(3, pr_id="shop/2", reviewer="later"))
    annotator = visit(team.first)
    annotator.press("/")
    annotator.sees("1 precedent.")
    annotator.page.keyboard.type("pdf")
    annotator.sees("No precedent matches")
    annotator.page.locator("#precedents input").fill("连接释放")
    annotator.sees("It names the trigger.")
    annotator.press("Escape", "s")
    assert [answer["label"] for answer in annotator.answers_sent] == ["S"]

    # The lead's draft outlives a reload, and another lead's edit of the same line.
    team.lead.ok("put", "guideline/", {"text": "Logging is S.", "note": "ours", "base": 1})
    lead = visit(team.lead, "guideline/edit/")
    lead.fill(text="Logging is **H**.", note="Logs can hide failures")
    lead.page.reload()
    expect(lead.page.locator("#preview strong")).to_have_text("H")
    team.add("deputy", "lead").ok("put", "guideline/", {"text": "Logging is F.", "note": "no", "base": 2})
    lead.expect_failed_request("409")
    lead.page.get_by_role("button", name="Save as a new version").click()
    expect(lead.page.locator("#text")).to_have_value(re.compile(r"\*\*H\*\*\.\n=======\nLogging is F"))
    lead.fill(text="Logging is H, or F if untrue.")
    lead.follow("Save as a new version")
    lead.sees("From version 3 to 4")

    annotator.press("s")
    annotator.sees("Logs can hide failures")
    annotator.press("f")
    with annotator.page.expect_response("**/guideline/read/"):
        annotator.press("Enter")
    assert len(annotator.answers_sent) == 2
    assert team.first.ok("get", "guideline/")["known_version"] == 4
    annotator.press("g")
    expect(annotator.page.locator("#guideline .prose")).to_have_text("Logging is H, or F if untrue.")
