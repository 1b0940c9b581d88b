from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from annotation.projects import accounts
from annotation.projects.models import ApiToken, Invitation, User
from tests.cast import Team

PASSWORD = "a long pass phrase"
FIRST = {"username": "founder", "password1": PASSWORD, "password2": PASSWORD}
CHOICE = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def invite(team, username="newcomer"):
    return team.lead.ok("post", "members/", {"username": username, "roles": ["annotator"]})["invitation"]


def test_the_first_visit_creates_the_first_lead_once(db):
    local = Client(HTTP_HOST="localhost")
    assert local.get("/", follow=True).redirect_chain[-1][0] == "/setup/"
    local.post("/setup/", FIRST)
    assert local.post("/api/projects/", {"slug": "shop"}).status_code == 201
    assert local.get("/p/shop/people/").status_code == 200
    Client(HTTP_HOST="localhost").post("/setup/", {**FIRST, "username": "second"})
    assert User.objects.count() == 1


@pytest.mark.parametrize("origin", [{"REMOTE_ADDR": "192.0.2.7"}, {"HTTP_X_FORWARDED_FOR": "192.0.2.7"}])
def test_from_another_machine_the_first_run_takes_the_key(db, origin):
    remote = Client(HTTP_HOST="localhost", **origin)
    remote.post("/setup/", {**FIRST, "key": "guess"})
    assert not User.objects.exists()
    remote.post("/setup/", {**FIRST, "key": accounts.setup_key()})
    assert User.objects.get().is_founder


def test_an_invitation_works_once(team, client):
    link = invite(team)
    assert client.post(link, {"new_password1": "123", "new_password2": "123"}).status_code == 200
    assert client.post(link, CHOICE, follow=True).redirect_chain[-1][0] == "/p/shop/"
    assert Client().post(link, CHOICE).status_code == 404
    assert Client().post("/login/", {"username": "NewComer", "password": PASSWORD}).status_code == 302


def test_an_invitation_expires_and_a_new_one_replaces_it(team, client):
    old, new = invite(team), invite(team)
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(new).status_code == 404


def test_a_lead_cannot_take_over_an_account_by_inviting_it(team):
    other = Team("other")
    invite(other, "theirs")
    Client().post(invite(team, "settled"), CHOICE)
    assert [invite(team, name) for name in ("theirs", "settled", "other-lead", "shop-first")] == [None] * 4


def test_secrets_are_stored_hashed(team):
    secrets = [invite(team).split("/")[-2], team.first.token]
    stored = str([*Invitation.objects.values(), *ApiToken.objects.values()])
    assert not [secret for secret in secrets if secret in stored]


def test_a_token_is_shown_once_and_can_be_revoked(team, client):
    created = team.first.ok("post", "/api/tokens/", {"name": "ci"})
    headers = {"Authorization": f"Token {created['token']}"}
    assert created["token"] not in client.get("/api/tokens/", headers=headers).text
    assert team.second.call("delete", f"/api/tokens/{created['id']}/").status_code == 404
    team.first.ok("delete", f"/api/tokens/{created['id']}/")
    assert client.get("/api/tokens/", headers=headers).status_code == 401


def test_guessing_a_password_is_throttled(team, client):
    Client().post(invite(team), CHOICE)
    for _ in range(10):
        client.post("/login/", {"username": "newcomer", "password": "guess"})
    assert client.post("/login/", {"username": "NEWCOMER", "password": PASSWORD}).status_code == 429


def test_a_session_needs_the_csrf_token_to_write(team):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = team.lead.browser().cookies
    assert browser.post("/api/projects/shop/batches/").status_code == 403


def test_an_unknown_host_names_the_setting(db, client):
    assert "REVIEWBENCH_URL" in client.get("/login/", headers={"Host": "elsewhere.example"}).text
