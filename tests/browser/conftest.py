import os
import shutil
import threading

import pytest
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from annotation.projects.jobs import queue
from tests.browser.visitor import PATIENCE_MS, Visitor
from tests.cast import Team, run_waiting
from tests.needs import missing

NO_CALLS_HOME = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def chromium():
    """One for each module, so that other tests never run beside Playwright's event loop."""
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        missing("put chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes that loop for async code, and would refuse the tests' own queries.
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", *NO_CALLS_HOME])


@pytest.fixture
def team(transactional_db, monkeypatch):
    """Its comments come up in the order in which they were imported, so that a test can name the next one."""
    monkeypatch.setattr("annotation.workflow.batches.random.shuffle", list.sort)
    return Team()


@pytest.fixture
def visit(chromium, live_server, transactional_db):
    """Opens a browser of its own at `path`, signed in as `person` if one is given."""
    visitors = []

    def visit(person=None, path="work/labeling/"):
        visitors.append(visitor := Visitor(chromium, live_server.url))
        if person:
            visitor.become(person)
        visitor.go(path)
        return visitor

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []


@pytest.fixture
def worker(transactional_db):
    """Runs jobs in the background, as `reviewbench serve` does without Redis. `with worker:` holds it up."""
    over, turn = threading.Event(), threading.Lock()

    def work():
        while queue.arrived.wait() and not over.is_set():
            queue.arrived.clear()
            with turn:
                run_waiting()
        connection.close()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    yield turn
    over.set()
    while thread.is_alive():
        queue.arrived.set()
        thread.join(0.1)
