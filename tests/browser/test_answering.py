"""The keys that give, change and put off an answer."""

from playwright.sync_api import expect

from annotation.workflow.models import Flag
from tests.browser.stored import answers, labels
from tests.cast import P

PULL = {"pr_id": "shop/1", "diff": "--- /dev/null\n+++ b/cart.py\n@@ -0,0 +1 @@\n+total = 0\n"}


def test_one_key_gives_a_label_four_give_a_defect_and_one_goes_back(team, visit):
    team.queue(6, prs=[PULL])
    annotator = visit(team.first)
    annotator.press("h", "s", "d", "f")
    annotator.press("p", "4", "s", "1")
    annotator.is_on("comment 5")
    assert answers(team.first)["comment 4"] == P

    annotator.press("b")
    annotator.is_on("comment 4")
    annotator.sees("You answered P high, fix size S, logic")
    annotator.press("h")
    annotator.is_on("comment 5")
    assert answers(team.first) == {f"comment {n}": {"label": label} for n, label in enumerate("HSDFH")}

    annotator.press("q")
    expect(annotator.page.locator("#recent li")).to_contain_text([f"comment {n}" for n in (4, 3, 2, 1, 0)])
    annotator.press("4")
    annotator.is_on("comment 1")
    annotator.press("f")
    assert labels(team.first)["comment 1"] == "F"


def test_vague_duplicate_of_note_skip_and_flag(team, visit):
    team.queue(6, prs=[PULL])
    annotator = visit(team.first)
    annotator.press("v")
    annotator.write("n", "See the caller.")
    annotator.press("f", "2")  # the earlier comments are listed latest first
    annotator.write("x", "Not my language.")
    annotator.write("e", "A summary.")
    annotator.is_on("comment 5")

    repeated = team.project.comments.get(original_comment="comment 0")
    assert answers(team.first) == {
        "comment 0": {"label": "S", "vague": True},
        "comment 1": {"label": "F", "reason": "See the caller."},
        "comment 2": {"label": "D", "duplicate_of_id": repeated.pk},
    }
    assert [(f.comment.original_comment, f.reason) for f in Flag.objects.all()] == [
        ("comment 4", "A summary.")
    ]


def test_a_slip_in_a_defects_details_is_undone_in_place(team, visit):
    team.queue(3, prs=[PULL])
    annotator = visit(team.first)
    annotator.press("p", "Escape", "h")
    annotator.press("p", "1", "Backspace", "4", "m", "Enter")
    assert answers(team.first) == {
        "comment 0": {"label": "H"},
        "comment 1": {"label": "P", "severity": "high", "fix_size": "M"},
    }


def test_the_keys_still_work_after_the_mouse(team, visit):
    team.queue(3, prs=[PULL])
    annotator = visit(team.first)
    page = annotator.page
    page.get_by_role("button", name="Defect hit").click()
    page.get_by_role("button", name="high").click()
    page.get_by_role("button", name="Guideline").click()
    annotator.press("Escape", "s", "Enter")
    annotator.is_on("comment 1")

    page.get_by_label("File", exact=True).focus()
    annotator.press("x", "Escape", "f")
    assert labels(team.first) == {"comment 0": "P", "comment 1": "F"}


def test_a_key_counts_in_the_instant_that_a_dialog_closes(team, visit):
    team.queue(2, prs=[PULL])
    annotator = visit(team.first)
    annotator.press("p", "4", "s")
    annotator.page.get_by_role("button", name="Guideline").click()
    annotator.page.evaluate("""() => {
        const dialog = document.querySelector("dialog[open]");
        dialog.close();
        const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true });
        dialog.querySelector("button").dispatchEvent(enter);
    }""")
    annotator.is_on("comment 1")


def test_a_ruling_takes_a_reason_and_an_enter_of_its_own(team, visit):
    team.queue(1)
    team.label("S", "F")
    arbitrator = visit(team.arbitrator, "work/arbitration/")
    for _ in range(3):
        arbitrator.page.keyboard.down("s")  # held, so that it could become the reason
    arbitrator.page.keyboard.up("s")
    arbitrator.press("Enter")
    arbitrator.page.keyboard.type("It is wrong.")
    arbitrator.press("Escape", "f")
    expect(arbitrator.page.get_by_role("button", name="Rule F")).to_be_visible()
    assert arbitrator.answers_sent == []
    arbitrator.press("Enter")
    assert answers(team.arbitrator) == {"comment 0": {"label": "F", "reason": "It is wrong."}}


def test_a_double_enter_does_not_pass_the_look_over(team, visit):
    team.queue(1)
    team.label()
    lead = visit(team.lead, "work/spot-check/")
    lead.press("p", "4", "s")
    # Both in one go, because a busy machine could part two presses by more than a glance.
    lead.page.evaluate("""() => {
        document.querySelector("[data-field=category][value='']").click();
        document.activeElement.click();
    }""")
    lead.settle()
    lead.sees("Look over your answers")
    assert lead.answers_sent == []
