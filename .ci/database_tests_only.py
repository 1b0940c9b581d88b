"""A pytest plugin for the run on the second database: leaves out the tests that it could not affect."""

import pytest

# Every fixture that opens Django's test database leads to one of these.
FIXTURES = {"django_db_setup", "db", "live_server"}


def _wanted(item: pytest.Item) -> bool:
    if item.nodeid.startswith("tests/browser/"):  # the others test the pages' scripts, and take minutes
        return "test_whole_story" in item.nodeid
    uses_database = item.get_closest_marker("django_db") or FIXTURES & set(getattr(item, "fixturenames", ()))
    # The service tests choose their own databases, so they run here and not in the first run.
    return bool(uses_database) or item.nodeid.startswith("tests/services/")


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    config.hook.pytest_deselected(items=[item for item in items if not _wanted(item)])
    items[:] = filter(_wanted, items)
