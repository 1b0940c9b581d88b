import pytest

from tests.evaluation.reports.estimated import gold_rows, scripted
from tests.evaluation.scoring.report.field import field_rows


@pytest.fixture
def scored(team):
    """A team whose gold set has a tool, people, a partial run and a flooder, with its leaderboard ready."""
    team.load(**field_rows(["good & co/v1", "human", "partial", "noisy"], prs=8))
    team.leaderboard()
    return team


@pytest.fixture
def founded(team, monkeypatch):
    """A team with the small gold set of `estimated`, and the scripted matcher."""
    monkeypatch.setattr("evaluation.reports.estimates.making.matcher_for", lambda project, job: scripted)
    team.load(gold_rows())
    return team
