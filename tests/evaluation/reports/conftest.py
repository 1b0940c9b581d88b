import pytest

from tests.evaluation.scoring.report.field import field_rows


@pytest.fixture
def scored(team):
    """A team whose gold set has a tool, people, a partial run and a flooder, with its leaderboard ready."""
    team.load(**field_rows(["good & co/v1", "human", "partial", "noisy"], prs=8))
    team.leaderboard()
    return team
