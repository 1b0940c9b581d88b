import pytest

from tests.services.installation import Installation


@pytest.fixture
def site(tmp_path):
    """An empty installation on SQLite, with nothing running."""
    with Installation(tmp_path) as installation:
        yield installation


@pytest.fixture(params=["sqlite", "postgresql"])
def site_on_each_database(request, site):
    if request.param == "postgresql":
        site.use_postgres()
    return site


@pytest.fixture
def site_with_redis(site):
    """An empty installation on PostgreSQL with a Redis of its own, and no server or worker yet."""
    site.use_postgres()
    site.start_redis()
    return site
