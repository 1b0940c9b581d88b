import pytest

from tests.cast import P, comment_rows


def test_only_leads_create_projects(team):
    assert team.first.call("post", "/api/projects/", {"slug": "mine"}).status_code == 403
    assert team.lead.call("post", "/api/projects/", {"slug": "not a slug"}).status_code == 400
    team.lead.ok("post", "/api/projects/", {"slug": "mine"})
    assert [p["slug"] for p in team.lead.ok("get", "/api/projects/")["results"]] == ["mine", "shop"]
    assert [p["slug"] for p in team.first.ok("get", "/api/projects/")["results"]] == ["shop"]


@pytest.mark.parametrize("change", [{"active": False}, {"roles": ["viewer"]}])
def test_the_last_lead_stays(team, change):
    assert team.lead.call("patch", f"members/{team.lead.member.pk}/", change).status_code == 409
    team.add("deputy", "lead")
    assert team.lead.call("patch", f"members/{team.lead.member.pk}/", change).status_code == 200


def test_adding_someone_again_adds_roles(team):
    added = team.lead.ok("post", "members/", {"username": "SHOP-first", "roles": ["viewer"]})
    assert (added["id"], added["roles"]) == (team.first.member.pk, ["annotator", "viewer"])


@pytest.mark.parametrize(
    "change",
    [
        {"batch_size": 0},
        {"pass_percent": 101},
        {"minutes_read": 0},
        {"minutes_read": "nan"},
        {"min_severity": "dire"},
        {"high_risk": ["!"]},
        {"categories": "logic"},
    ],
)
def test_a_bad_setting_is_named(team, change):
    response = team.lead.call("patch", "", change)
    assert (response.status_code, list(response.json())) == (400, list(change))


def test_a_scoring_setting_recomputes_in_a_job_and_no_page_waits(team):
    team.load(comment_rows(1, **P))
    assert team.leaderboard()["runs"][0]["cer"] == 20 / 1.5
    team.lead.ok("patch", "", {"batch_size": 7})
    assert "pending" not in team.viewer.ok("get", "leaderboard/")

    team.lead.ok("patch", "", {"minutes_gained_s": 6, "minutes_read": 2})
    old = team.viewer.ok("get", "leaderboard/")
    assert (old["pending"], old["runs"][0]["cer"]) == (True, 20 / 1.5)
    assert "being computed" in team.viewer.browser().get("/p/shop/leaderboard/").text
    assert team.leaderboard()["runs"][0]["cer"] == 6 / 2


def test_links_to_other_pages_of_a_list_follow_the_public_url(team, settings):
    assert team.lead.ok("get", "members/?limit=2")["next"].startswith("http://testserver/api/")
    settings.PUBLIC_URL = "https://reviews.example.com"
    page = team.lead.ok("get", "members/?limit=2&offset=2")
    members = "https://reviews.example.com/api/projects/shop/members/"
    assert (page["previous"], page["next"]) == (f"{members}?limit=2", f"{members}?limit=2&offset=4")


def test_the_settings_page_offers_every_setting(team):
    page = team.lead.browser().get("/p/shop/settings/").text
    assert [name for name in team.lead.ok("get", "") if f'name="{name}"' not in page] == ["slug"]
