"""From an empty installation to a leaderboard, with nothing but browsers."""

from playwright.sync_api import expect

from tests.browser.visitor import PASSWORD
from tests.cast import comment_rows, jsonl

DEFECT = ("p", "4", "s", "1")
# Of ten comments, the careful reviewer's two are defects. The noisy one has six on style and two false.
TRUTH = {f"comment {n}": DEFECT if n < 2 else ("s",) if n < 8 else ("f",) for n in range(10)}


def test_a_team_goes_from_first_run_to_the_leaderboard(visit, worker):
    lead = visit(path="/")
    found_the_project(lead)
    first, second = invite(lead, visit, "first", "annotator"), invite(lead, visit, "second", "annotator")
    arbitrator, viewer = invite(lead, visit, "judge", "arbitrator"), invite(lead, visit, "reader", "viewer")
    import_and_queue(lead)

    label({first: TRUTH, second: TRUTH | {"comment 2": ("h",), "comment 3": ("h",)}})
    settle_disputes(arbitrator, first, second)

    lead.follow("Spot-check")
    check(lead, wrong=2)
    lead.press("Enter")
    lead.sees("Batch 1 is rejected: 8 of 10 matched.")
    viewer.follow("Leaderboard")
    viewer.sees("No gold labels yet")
    lead.follow("Batches")
    lead.follow("Batch 1")
    lead.fill(note="Mind the line between H and S.")
    lead.page.get_by_role("button", name="Save the note").click()
    lead.sees("Saved")

    label({first: TRUTH, second: TRUTH}, shown=["round 2", "Mind the line between H and S."])
    lead.follow("Spot-check")
    checked = check(lead, wrong=2)
    lead.press("1")  # one of the two wrong answers, from the look-over
    lead.is_on(checked[0])
    lead.press(*TRUTH[checked[0]])
    lead.is_on(checked[-1])
    lead.press("Enter")
    expect(lead.page.locator("#review .chip").first).to_have_text(TRUTH[checked[0]][0].upper())
    with worker:
        lead.press("Enter")
        lead.sees("Batch 1 is accepted: 9 of 10 matched.")
        viewer.follow("Leaderboard")
        viewer.sees("It will appear by itself.")
    viewer.sees("careful ranks first among the tools")
    expect(viewer.page.locator(".board tbody th")).to_have_text(["careful", "noisy"])


def found_the_project(lead):
    lead.fill(username="lead", password1=PASSWORD, password2=PASSWORD)
    lead.follow("Create the account")
    lead.fill(name="Shop", slug="shop")
    lead.follow("Create the project")
    lead.follow("Settings")
    lead.fill(batch_size=10, sample_percent=100)
    lead.page.get_by_role("button", name="Save the settings").click()
    lead.sees("Saved")
    lead.follow("People")


def invite(lead, visit, name, role):
    lead.fill(username=name)
    form = lead.page.locator("form.card")
    form.get_by_label("Annotator").uncheck()
    form.get_by_label(role).check()
    form.get_by_role("button", name="Add").click()
    link = lead.page.get_by_label("Send them this link").input_value()
    lead.follow("Done")
    person = visit(path=link)
    person.fill(new_password1=PASSWORD, new_password2=PASSWORD)
    person.follow("Save and sign in")
    return person


def import_and_queue(lead):
    comments = [row | {"reviewer": "careful" if row["local_id"] < 2 else "noisy"} for row in comment_rows(10)]
    diff = "--- /dev/null\n+++ b/cart.py\n@@ -0,0 +1,100 @@\n" + "+total += 1\n" * 100
    lead.follow("Data")
    lead.upload(comments=jsonl(comments), prs=jsonl([{"pr_id": "shop/1", "diff": diff}]))
    lead.follow("Queue the comments")
    lead.follow("Queue 10 unlabelled comments")


def label(opinions, shown=()):
    """The annotators work side by side, by keyboard alone."""
    for annotator in opinions:
        annotator.go("")
        expect(annotator.page.get_by_role("link", name="Start")).to_be_focused()
        with annotator.page.expect_navigation():
            annotator.page.keyboard.press("Enter")
        for text in shown:
            annotator.sees(text)
    for _ in range(10):
        for annotator, opinion in opinions.items():
            annotator.settle()
            for key in opinion[annotator.comment.inner_text()]:
                annotator.page.keyboard.press(key)
    for annotator in opinions:
        expect(annotator.page.locator(".empty")).to_be_visible()


def settle_disputes(arbitrator, first, second):
    """The arbitrator asks about both. One comes back with two replies, and the other is conceded."""
    arbitrator.follow("Arbitrate")
    ruled = arbitrator.comment.inner_text()
    arbitrator.write("a", "Which failure?")
    arbitrator.write("a", "And here?")
    arbitrator.sees("Waiting for the annotators")

    for annotator, reply in (first, "None at all."), (second, "An overflow."):
        annotator.go("disputes/")
        annotator.is_on(ruled)
        annotator.sees("Which failure?")
        annotator.press("n")
        annotator.page.keyboard.type(reply)
        leave_with(annotator, "Enter")
    leave_with(second, "ArrowRight")
    second.sees("And here?")
    second.press("y")
    leave_with(second, "Enter")
    second.sees("Dispute 1 of 1")

    arbitrator.press("r")
    arbitrator.is_on(ruled)
    expect(arbitrator.page.locator(".thread .said")).to_have_text(
        ["Which failure?", "None at all.", "An overflow."]
    )
    arbitrator.write("s", "Integers do not overflow.")
    arbitrator.sees("Nothing waits at this stage")


def leave_with(visitor, key):
    with visitor.page.expect_navigation():
        visitor.page.keyboard.press(key)


def check(lead, wrong):
    """Answer the sample up to the look-over, the first few with an H. Returns the comments in order."""
    checked = []
    for n in range(10):
        checked.append(text := lead.comment.inner_text())
        lead.press(*(("h",) if n < wrong else TRUTH[text]))
    lead.sees("Look over your answers")
    expect(lead.page.locator("#review li span")).to_have_text(checked)
    return checked
