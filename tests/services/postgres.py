"""A database of a test's own, on the server that REVIEWBENCH_TEST_DATABASE_URL names."""

import secrets
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import psycopg2

from tests.needs import from_environment


def query(url, statement):
    with closing(psycopg2.connect(url)) as connection, connection.cursor() as cursor:
        connection.autocommit = True
        cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def new_database():
    """Yields its URL."""
    server = from_environment("REVIEWBENCH_TEST_DATABASE_URL", "a PostgreSQL URL that may create databases")
    name, parts = f"test_reviewbench_{secrets.token_hex(6)}", urlsplit(server)
    query(server, f"CREATE DATABASE {name}")
    try:
        yield f"postgresql://{parts.netloc}/{name}?{parts.query}".rstrip("?")
    finally:
        query(server, f"DROP DATABASE {name} WITH (FORCE)")
