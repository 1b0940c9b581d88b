"""A lead's work on the gold set."""

import pytest
from playwright.sync_api import expect

from tests.evaluation.gold.cast import LEAK, RACE, Desk, figures, records, said


@pytest.fixture
def desk(team):
    team.load(**records())
    team.leaderboard()
    return Desk(team)


def send(lead, key):
    """Press a key that leads to a page."""
    with lead.page.expect_navigation():
        lead.page.keyboard.press(key)


def test_links_are_merged_and_confirmed_pr_by_pr_by_keyboard(team, desk, visit):
    lead = visit(team.lead, "prs/")
    send(lead, "n")
    expect(lead.page.locator(".diff .at")).to_contain_text("line 9")
    send(lead, "ArrowRight")
    expect(lead.page.locator(".diff .at")).to_contain_text("line 39")
    lead.press("m", "Space")
    send(lead, "Enter")
    expect(lead.page.locator("article.defect")).to_have_count(1)
    send(lead, "a")
    lead.sees("This pull request has no diff.")
    send(lead, "a")
    lead.sees("No link is waiting to be confirmed")
    assert figures(team, "hits") == {"terse": 1, "chatty": 2}


def test_a_defect_is_split_edited_and_a_comment_moved_and_corrected(team, desk, visit):
    lead = visit(team.lead, f"prs/{desk.pk}/")
    lead.press("s", "Space")
    send(lead, "Enter")
    lead.press("e")
    lead.page.select_option("#edit-severity", "blocker")
    lead.follow("Save")
    split_off = desk.read().defect(desk.defect_of(f"{LEAK} an error"))
    assert (split_off["severity"], split_off["fix_size"], len(desk.sheet["defects"])) == ("blocker", "S", 3)

    hint = desk.comment("Check the connection in the retry loop")["id"]
    lead.go(f"prs/{desk.pk}/?comment={hint}")
    lead.press("m")
    lead.page.get_by_label("None of this PR’s defects").check()
    send(lead, "Enter")
    lead.press("l", "ArrowDown")
    lead.fill(reason="No failure named: amx")  # these letters are keys outside a field
    send(lead, "Enter")
    corrected = desk.read().comment("Check the connection in the retry loop")
    assert (corrected["label"], corrected["defect_id"]) == ("S", None)


def test_the_queue_leads_from_defect_to_defect(team, desk, visit):
    lead = visit(team.lead, "verification/")
    lead.fill(size=2)
    lead.follow("Draw a sample")
    send(lead, "n")
    lead.press("v")
    lead.page.keyboard.type("Run it twice.")
    lead.follow("Record it")
    lead.press("x")
    lead.page.keyboard.type("It cannot happen.")
    send(lead, "Enter")
    lead.sees("No defect of the sample is unverified.")
    lead.sees("Between 9% and 91% of all defects would be withdrawn")


def test_a_stale_page_says_so_and_keeps_what_was_typed(team, desk, visit):
    lead = visit(team.lead, f"prs/{desk.pk}/")
    lead.expect_failed_request("409")
    team.load([said("late", RACE, 40)])
    lead.write("x", "It cannot happen.")
    lead.sees("This PR has changed since you loaded it")
    expect(lead.page.locator("#withdraw [name=reason]")).to_have_value("It cannot happen.")


def test_a_release_is_frozen_and_compared_after_a_defect_is_added(team, desk, visit, worker):
    lead = visit(team.lead, "releases/")
    lead.fill(name="v1")
    lead.follow("Freeze")
    expect(lead.page.get_by_role("link", name="v1")).to_be_visible()
    lead.go(f"prs/{desk.pk}/")
    lead.press("d")
    lead.fill(description="An empty cart divides by zero", file_path="cart.py", line_start=31)
    lead.follow("Add the defect")
    expect(lead.page.locator(".diff .at")).to_contain_text("line 30")
    lead.go("releases/")
    lead.follow("Compare with now")
    lead.sees("Defects that count: 3 → 4")


def test_a_viewer_reads_the_other_files_and_can_change_nothing(team, visit):
    files = records()
    files["prs"][0]["diff"] += "--- a/tax.py\n+++ b/tax.py\n@@ -1 +1 @@\n-rate = 1\n+rate = 2\n"
    team.load(**files)
    viewer = visit(team.viewer, f"prs/{Desk(team).pk}/")
    send(viewer, ".")
    viewer.press("]")
    viewer.sees("rate = 2")
    viewer.press("[")
    expect(viewer.page.locator(".diff .at")).to_contain_text("line 9")
    expect(viewer.page.locator("[data-api]")).to_have_count(0)
