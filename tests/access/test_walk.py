"""Every URL, as every role, as a member of another project and as a stranger."""

import io
import re
import zipfile

import pytest
from django.db import transaction
from django.test import Client

from annotation.projects.projects import figures_changed
from evaluation.scoring import Estimate
from tests.access.markers import LATER, MARKUP, REVIEWER, SECRETS
from tests.access.rules import ANYONE, MEMBERS
from tests.access.urls import URLS, routes
from tests.access.world import World
from tests.cast import run_waiting

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


def visit(world, who, name, method, **override):
    """The response's status and text. Whatever the call changed is undone."""
    entry, path = URLS[name], world.path(who, name, **override)
    with transaction.atomic():
        browser = Client() if who == "stranger" else world.person(who).browser()
        body = (
            {} if method == "get" else {"data": entry.calls[method].body, "content_type": "application/json"}
        )
        response = getattr(browser, method)(path, **body)
        content = response.getvalue()
        transaction.set_rollback(True)
    assert response["Content-Security-Policy"] == POLICY, name
    kind = response.get("Content-Type", "")
    if kind == "application/zip":
        archive = zipfile.ZipFile(io.BytesIO(content))
        content = b"".join(map(archive.read, archive.namelist()))
    if kind.startswith("text/html"):
        assert not re.search(rb"<script>alert|<img src=x|<b id=x|>77\b", content), (
            f"{name} lets markup through"
        )
    return response.status_code, content.decode()


def calls():
    return [(name, method, call) for name, entry in URLS.items() for method, call in entry.calls.items()]


@pytest.fixture
def world(db):
    return World()


def test_every_url_and_method_is_listed():
    assert sorted(name for name, _, _ in routes()) == sorted(URLS)
    for name, view, _ in routes():
        if api := getattr(view, "cls", None):
            methods = {method for method in ("get", "post", "put", "patch", "delete") if hasattr(api, method)}
            assert methods == set(URLS[name].calls), name


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_each_person_gets_their_own_and_learns_nothing_else(world, who):
    seen = ""
    for name, method, call in calls():
        status, text = visit(world, who, name, method)
        where = f"{method} {name} gave {who} {status}"
        if who in call.allowed:
            assert status == call.status if call.status else status < 300, where
        elif who == "stranger":
            assert status == (401 if name.startswith("api-") else 302), where
        else:
            assert status in (403, 404), where
        assert not [marker for marker, people in SECRETS.items() if marker in text and who not in people], (
            where
        )
        assert not (URLS[name].judging and (REVIEWER in text or "secret-newcomer" in text)), where
        # A lead can export what they imported. Nothing else quotes a run in progress.
        assert name == "api-export" or "said-by-the-newcomer" not in text, where
        seen += text
    # The markers are really there: those who may see them, do. `first` has moved on from their own note.
    expected = {marker for marker, people in SECRETS.items() if who in people} - {"note-in-stage-one"}
    assert {marker for marker in expected if marker in seen} == expected
    assert (who in MEMBERS) == ("&lt;script&gt;alert(1)" in seen)


def test_to_an_outsider_a_project_is_like_one_that_does_not_exist(world):
    for name, method, call in calls():
        if "outsider" not in call.allowed:
            real = visit(world, "outsider", name, method)
            assert real[0] == 404, name
            assert real == visit(world, "outsider", name, method, slug="nothing", pk=10**9), name


def test_nobody_reaches_anothers_task(world):
    assert "note-in-stage-one" in visit(world, "first", "card", "get", pk=world.answered["id"])[1]
    for who in MEMBERS - {"first"}:
        for name, method, _ in calls():
            if URLS[name].pk == "task":
                assert visit(world, who, name, method, pk=world.answered["id"])[0] == 404, (who, name)


def everything_readable(world, people):
    pages = {
        (who, name): visit(world, who, name, "get")[1]
        for who in people
        for name, method, call in calls()
        if method == "get" and who in call.allowed and name != "api-schema"
    }
    volatile = r'name="csrfmiddlewaretoken" value="\w+"|(\w+\W+(second|minute)s?( ago)?|\bnow\b)'
    return {where: re.sub(volatile, "", text) for where, text in pages.items()}


def test_which_comment_the_matcher_believes_changes_nothing_that_anyone_can_read(world, monkeypatch):
    """A lead reads whatever an arbitrator or a viewer can, so with an annotator that covers all roles."""

    def readable_when_believing(line):
        def classify(unlabelled):
            if unlabelled.comments[0].reviewer != LATER:
                return [None] * len(unlabelled.comments)
            known = [d.defect_id for d in unlabelled.defects if d.listed]
            return [
                Estimate("P", known[0], 1) if c.line_range[0] == line else None for c in unlabelled.comments
            ]

        monkeypatch.setattr("evaluation.reports.estimates.making.matcher_for", lambda *_: classify)
        with transaction.atomic():
            figures_changed(world.team.project)
            run_waiting()
            [later] = [run for run in world.team.leaderboard()["runs"] if run["name"] == LATER]
            assert later["hits"] == 2
            pages = everything_readable(world, {"lead", "first"})
            transaction.set_rollback(True)
        # These tell only when the job ran.
        return {
            where: text
            for where, text in pages.items()
            if where[1] not in ("api-jobs", "api-report-overview")
        }

    assert readable_when_believing(1) == readable_when_believing(70)


def test_a_hidden_label_changes_nothing_that_others_can_read(world):
    before = everything_readable(world, MEMBERS - {"first"})
    answer = {"label": "P", "severity": "blocker", "fix_size": "L", "reason": MARKUP}
    assert world.team.first.answer(world.answered, answer).status_code == 200
    assert everything_readable(world, MEMBERS - {"first"}) == before
