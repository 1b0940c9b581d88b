from pathlib import Path

import pytest
from django.db import connection
from django.utils import translation

from tests.needs import from_environment


@pytest.fixture(scope="session")
def public_data():
    return Path(from_environment("REVIEWBENCH_TEST_DATA", "the folder of public data sets"))


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    from reviewbench.celery import app

    with django_db_blocker.unblock():
        app.loader.import_default_modules()
    if connection.vendor == "sqlite":
        _let_tests_empty_the_history()


def _let_tests_empty_the_history():
    """SQLite empties a table with DELETE, which the history's triggers refuse."""
    operations = type(connection.ops)
    flush = operations.sql_flush

    def sql_flush(self, *args, **kwargs):
        with self.connection.cursor() as cursor:
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
            triggers = dict(cursor.fetchall())
        return [
            *(f"DROP TRIGGER {name}" for name in triggers),
            *flush(self, *args, **kwargs),
            *triggers.values(),
        ]

    operations.sql_flush = sql_flush


@pytest.fixture
def team(db):
    from tests.cast import Team

    return Team()


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active in the test's thread."""
    yield
    translation.deactivate()
