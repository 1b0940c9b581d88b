import time
from types import SimpleNamespace

import pytest

from annotation.sources.forges import calls
from tests.annotation.sources.forges.pulls import TOKEN
from tests.annotation.sources.forges.replay import Replay


@pytest.fixture
def elsewhere():
    replay = Replay()
    yield replay
    replay.close()


@pytest.fixture
def server(team, settings, waits):
    """The only service that the operator allows, with the team connected to it."""
    replay = Replay()
    settings.SERVICES = [replay.url]
    for forge in ("github", "gitlab"):
        team.lead.ok("put", f"forges/{forge}/", {"base_url": replay.url, "secret": TOKEN})
    yield replay
    replay.close()


@pytest.fixture
def waits(monkeypatch):
    """The seconds that a pull would have slept."""
    slept = []
    monkeypatch.setattr(calls, "time", SimpleNamespace(sleep=slept.append, time=time.time))
    return slept
