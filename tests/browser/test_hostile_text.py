"""Other people's text is shown, never run. `visit` fails on any pop-up, violation or outside request."""

from playwright.sync_api import expect

from annotation.workflow.models import Task
from tests.cast import comment_rows

# The addresses lead to the test's own server, where a request would be seen.
HOSTILE = (
    "\"'><script>alert(1)</script><img src=/planted onerror=alert(2)>"
    "<b onclick=alert(3)>{{ 7|add:7 }}{% now 'Y' %}"
)
PATH = f"src/{HOSTILE}.py"
REVIEWER = (
    "\"'><iframe src=/planted onload=confirm(5)>{{ 9 }}"  # unlike the rest, or it would be masked there
)


def assert_text_only(visitor, *selectors, text=HOSTILE):
    for selector in selectors:
        expect(visitor.page.locator(selector).first).to_contain_text(text)
    assert (
        visitor.page.locator(
            ":is(main, dialog) :is(script:not([src]), img, iframe, [onerror], [onclick])"
        ).count()
        == 0
    )
    assert [request.url for request in visitor.requests if "planted" in request.url] == []


def test_hostile_text_stays_text_at_every_stage(team, visit, live_server):
    remote = live_server.url.replace("localhost", "127.0.0.1")
    text = f"{HOSTILE}\n\n![a chart]({remote}/planted.png) [a link](javascript:alert(4))"
    diff = f"--- /dev/null\n+++ b/{PATH}\n@@ -0,0 +1 @@\n+{HOSTILE}\n"
    team.set(guideline=text, sample_percent=100)
    team.queue(
        comment_rows(2, reviewer=REVIEWER, original_comment=text, file_path=PATH, line_range=[1, 1]),
        prs=[{"pr_id": "shop/1", "title": HOSTILE, "description": text, "diff": diff}],
    )
    team.lead.ok("patch", "batches/1/", {"note": HOSTILE})
    card = [".comment .prose", ".place", ".diff .at", ".pane option", ".bar h1", "#description .prose"]

    annotator = visit(team.first)
    annotator.page.get_by_label("Note").fill(HOSTILE)
    annotator.press("Enter", "f", "o")
    assert_text_only(annotator, *card, ".earlier .said", ".subject .notice", "#guideline .prose")
    expect(annotator.comment).to_contain_text("a chart [a link](javascript:alert(4))")
    annotator.press("t")
    assert_text_only(annotator, "#files .path", ".comment .raw")
    annotator.press("Escape", "q")
    assert_text_only(annotator, "#recent li")
    annotator.press("1")
    expect(annotator.page.get_by_label("Note")).to_have_value(HOSTILE)
    team.label("S")

    arbitrator = visit(team.arbitrator, "work/arbitration/")
    assert_text_only(arbitrator, *card, ".answers .said")
    arbitrator.write("a", HOSTILE)
    annotator.go("disputes/")
    assert_text_only(annotator, *card, ".answers .said", ".thread")
    team.first.ok("post", f"disputes/{Task.objects.get(queue='arbitration').pk}/concession/")

    lead = visit(team.lead, "work/spot-check/")
    lead.press("s", "s")
    assert_text_only(lead, *card, "#review li")
    lead.press("Enter")
    team.leaderboard()
    for path, selector in ("leaderboard/", ".board tbody th"), ("data/", "td"):
        lead.go(path)
        assert_text_only(lead, selector, text=REVIEWER)
