"""The lead's forms."""

from playwright.sync_api import expect
from rest_framework.test import APIClient

from tests.cast import comment_rows, jsonl


def test_settings_are_saved_and_a_bad_one_is_marked(team, visit):
    lead = visit(team.lead, "settings/")
    lead.expect_failed_request(400)
    save = lead.page.get_by_role("button", name="Save the settings")
    lead.fill(batch_size=25, categories="logic\nmoney")
    save.click()
    lead.sees("Saved")

    lead.fill(batch_size=30, name=" ")
    save.click()
    expect(lead.page.locator(".field:has([name=name]) .error")).to_contain_text("blank")
    expect(lead.page.locator("[name=name]")).to_be_focused()
    team.project.refresh_from_db()
    assert (team.project.batch_size, team.project.categories) == (25, ["logic", "money"])


def test_roles_are_changed_and_a_person_is_deactivated(team, visit):
    lead = visit(team.lead, "people/")
    row = lead.page.get_by_role("row").filter(has_text="shop-first")
    row.get_by_label("Arbitrator").check()
    expect(row).to_contain_text("Saved")
    team.first.member.refresh_from_db()
    assert sorted(team.first.member.roles) == ["annotator", "arbitrator"]

    row.get_by_role("button", name="Deactivate").click()
    expect(row).to_contain_text("deactivated")
    assert team.first.call("post", "queues/labeling/next/").status_code == 404


def test_a_token_works_until_it_is_revoked(team, visit):
    lead = visit(team.lead, "/account/")
    lead.fill(name="nightly")
    lead.page.get_by_role("button", name="Create a token").click()
    token = lead.page.get_by_label("Your new token").input_value()
    program = APIClient(HTTP_AUTHORIZATION=f"Token {token}")
    lead.follow("Done")
    assert token not in lead.page.content()
    assert program.get("/api/projects/").status_code == 200

    with lead.page.expect_navigation():
        lead.page.get_by_role("row").filter(has_text="nightly").get_by_role("button", name="Revoke").click()
    assert program.get("/api/projects/").status_code == 401


def test_a_bad_upload_names_its_rows_and_stores_nothing(team, visit, worker):
    rows = comment_rows(4)
    rows[1]["label"] = "Q"
    del rows[3]["pr_id"]
    lead = visit(team.lead, "data/")
    lead.upload(comments=jsonl(rows))
    expect(lead.page.locator("#job td.number")).to_have_text(["2", "4"])
    expect(lead.page.locator("#job td > code")).to_have_text(["label", "pr_id"])
    assert not team.project.comments.exists()


def test_messages_are_excluded_by_pattern(team, visit):
    rows = comment_rows(3)
    rows[0]["original_comment"], rows[2]["original_comment"] = "/review", "/Review again"
    team.queue(rows)
    lead = visit(team.lead, "exclusions/")
    lead.fill(pattern="/review*")
    lead.follow("Find")
    lead.fill(reason="Commands.")
    lead.follow("Exclude all 2")
    lead.sees("2 excluded")
    assert [task["comment"]["text"] for task in team.first.work()] == ["comment 1"]


def test_a_lease_is_freed_and_a_batch_cancelled_under_an_open_page(team, visit):
    team.queue(2)
    annotator, lead = visit(team.first), visit(team.lead, "batches/")
    annotator.expect_failed_request(409)
    lead.follow("Free")
    lead.sees("Nobody, right now.")
    annotator.press("s")
    annotator.sees("A lead freed your lease")

    lead.follow("Batch 1")
    lead.fill(reason="The wrong run.")
    lead.follow("Cancel the batch")
    annotator.press("s")
    annotator.sees("A lead cancelled this batch.")
    lead.follow("Batches")
    lead.sees("Queue 2 unlabelled comments")
