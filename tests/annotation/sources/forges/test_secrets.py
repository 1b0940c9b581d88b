"""Where the server may call, and where a token may go."""

import pytest
from django.core import serializers

from annotation.projects.models import Event, Job
from annotation.sources.models import Connection
from tests.annotation.sources.forges.pulls import ROOT, TOKEN, pull, serve_pr
from tests.annotation.sources.forges.replay import Answer
from tests.cast import run_waiting


def test_a_lead_connects_only_to_what_the_operator_lists(team, server, elsewhere):
    with_password = server.url.replace("//", "//user:hidden@")
    for url in (elsewhere.url, f"{server.url}/deeper", with_password, "no address"):
        response = team.lead.call("put", "forges/github/", {"base_url": url})
        assert (response.status_code, list(response.json())) == (400, ["base_url"])
        assert "hidden" not in response.text
    assert team.lead.ok("put", "forges/github/", {"base_url": f"{server.url}/"})["has_secret"]


def test_a_server_that_is_struck_off_is_not_called_again(team, server, settings):
    order = {"forge": "github", "repository": "acme/shop", "numbers": [7]}
    job = team.lead.ok("post", "forge-pulls/", order)
    settings.SERVICES = []
    run_waiting()
    assert "may not call" in team.lead.ok("get", f"jobs/{job['id']}/")["error"]
    assert (team.lead.call("post", "forge-pulls/", order).status_code, server.asked) == (409, [])


def test_changing_the_url_drops_the_token(team, server, elsewhere, settings):
    settings.SERVICES = [server.url, elsewhere.url]
    assert not team.lead.ok("put", "forges/github/", {"base_url": elsewhere.url})["has_secret"]
    pull(team)
    assert [headers["Authorization"] for _, _, headers in elsewhere.asked] == [None]


@pytest.mark.parametrize("header, form, status", [("Location", "{}", 302), ("Link", '<{}>; rel="next"', 200)])
def test_another_origin_is_never_called(team, server, elsewhere, header, form, status):
    serve_pr(server)
    server.routes[f"{ROOT}/pulls/7/comments"] = Answer(status, [], {header: form.format(elsewhere.url)})
    assert "was not called" in pull(team)["error"]
    assert elsewhere.asked == []


def test_a_redirect_at_home_is_followed_with_the_token(team, server):
    serve_pr(server)
    server.routes["moved"] = server.routes[f"{ROOT}/pulls/7"]
    server.routes[f"{ROOT}/pulls/7"] = Answer(301, b"", {"Location": f"{server.url}/moved"})
    assert pull(team)["state"] == "done"
    assert {headers["Authorization"] for _, _, headers in server.asked} == {f"Bearer {TOKEN}"}


def test_the_token_is_nowhere_to_be_read_even_when_the_forge_quotes_it(team, server, caplog):
    caplog.set_level("DEBUG")
    server.routes[f"{ROOT}/pulls/7"] = Answer(401, {"message": f"Bad credentials: {TOKEN}"})
    assert "Bad credentials: [secret]" in pull(team)["error"]
    rows = serializers.serialize("json", [row for m in (Connection, Job, Event) for row in m.objects.all()])
    page = team.lead.browser().get("/p/shop/forges/").text
    assert "token stored" in page
    assert TOKEN not in rows + page + team.lead.call("get", "forges/github/").text + caplog.text


def test_a_token_that_no_header_can_hold_is_refused_without_being_quoted(team, server):
    response = team.lead.call("put", "forges/github/", {"base_url": server.url, "secret": "two\nlines"})
    assert (response.status_code, "lines" in response.text) == (400, False)


def test_another_secret_key_asks_for_the_token_again(team, server, settings):
    settings.SECRET_KEY = "another"
    response = team.lead.call(
        "post", "forge-pulls/", {"forge": "github", "repository": "a/b", "numbers": [1]}
    )
    assert "Enter it again" in response.json()["detail"]
