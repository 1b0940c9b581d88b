from datetime import timedelta

import pytest
from click.testing import CliRunner
from django.test import Client
from django.utils import timezone

from annotation.projects import members
from annotation.projects.models import Invitation, User
from reviewbench.cli.people import member
from tests.annotation.projects.test_accounts import CHOICE, PASSWORD
from tests.cast import Team

FORGOTTEN = "the forgotten one"


@pytest.fixture
def forgetful(team):
    team.first.user.set_password(FORGOTTEN)
    team.first.user.save()
    return team.first


def reset(lead, member_id):
    return lead.call("post", f"members/{member_id}/invitation/")


def sign_in(password):
    return Client().post("/login/", {"username": "shop-first", "password": password}).status_code


def test_a_leads_link_replaces_the_password_once_and_ends_sessions_and_a_lockout(team, forgetful, client):
    session = forgetful.browser()
    link = reset(team.lead, forgetful.member.pk).json()["invitation"]
    assert Invitation.objects.get().expires_at < timezone.now() + timedelta(hours=25)
    assert session.get("/p/shop/").status_code == 200
    assert [sign_in("a guess") for _ in range(10)][-1] == 429

    assert client.post(link, CHOICE, follow=True).redirect_chain[-1][0] == "/p/shop/"
    assert (session.get("/p/shop/").status_code, session.get("/api/projects/").status_code) == (302, 401)
    assert (sign_in(FORGOTTEN), sign_in(PASSWORD)) == (200, 302)
    assert Client().post(link, CHOICE).status_code == 404
    event = team.lead.ok("get", "history/")["results"][0]
    assert (event["action"], event["detail"]) == ("issued a password link", {"user": "shop-first"})


def test_a_lead_gets_no_link_for_an_account_that_opens_more_than_their_projects(team):
    Team("other")
    User.objects.create(username="founder", is_founder=True)
    for name in ("other-first", "founder", "shop-lead"):
        added = team.lead.ok("post", "members/", {"username": name, "roles": ["viewer"]})
        assert (added["invitation"], reset(team.lead, added["id"]).status_code) == (None, 409)
    assert not Invitation.objects.exists()


@pytest.mark.parametrize("change", ["joins another project", "the lead leaves", "changes the password"])
def test_a_link_dies_with_its_grounds(team, forgetful, client, change):
    link = reset(team.lead, forgetful.member.pk).json()["invitation"]
    assert client.get(link).status_code == 200
    if change == "joins another project":
        other = Team("other", roles={}).project
        members.add_member(project=other, username="shop-first", roles=["lead"], by=None)
    elif change == "the lead leaves":
        team.add("deputy", "lead").ok("patch", f"members/{team.lead.member.pk}/", {"active": False})
    else:
        forgetful.browser().post("/account/", {"old_password": FORGOTTEN, **CHOICE})
    assert client.post(link, CHOICE).status_code == 404


def test_the_operator_resets_anyones_password(forgetful, client):
    printed = CliRunner().invoke(member, ["reset-password", "SHOP-first"])
    assert "within 24 hours" in printed.stderr
    client.post(printed.stdout.strip(), CHOICE)
    assert sign_in(PASSWORD) == 302
    assert CliRunner().invoke(member, ["reset-password", "nobody"]).exit_code == 2
