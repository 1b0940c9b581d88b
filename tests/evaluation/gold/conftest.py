import pytest

from tests.evaluation.gold.cast import Desk, records


@pytest.fixture
def desk(team):
    team.load(**records())
    return Desk(team)
