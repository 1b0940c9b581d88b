"""What a restore does to tables beside filling them. Call these in a transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import AutoField, Model

# For one table: the statements that remove each index, foreign key and trigger, and that make it again.
_POSTGRESQL_PARTS = """
    SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid) FROM pg_index
    WHERE indrelid = %s::regclass AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)
    UNION ALL
    SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
        format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname,
            pg_get_constraintdef(oid))
    FROM pg_constraint WHERE conrelid = %s::regclass AND contype = 'f'
    UNION ALL
    SELECT format('DROP TRIGGER %%I ON %%s', tgname, tgrelid::regclass), pg_get_triggerdef(oid)
    FROM pg_trigger WHERE tgrelid = %s::regclass AND NOT tgisinternal"""
_TRIGGER_FUNCTIONS = """
    SELECT tgfoid::regprocedure FROM pg_trigger WHERE tgrelid = %s::regclass AND NOT tgisinternal"""
_SQLITE_PARTS = """
    SELECT 'DROP ' || type || ' "' || name || '"', sql FROM sqlite_master
    WHERE tbl_name = %s AND type IN ('index', 'trigger') AND sql IS NOT NULL ORDER BY rowid"""


def _run(statement: str, parameters: Sequence[Any] | None = None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return list(cursor.fetchall()) if cursor.description else []


def drop(tables: Sequence[str]) -> None:
    for table in map(connection.ops.quote_name, tables):
        if connection.vendor == "postgresql":
            for [function] in _run(_TRIGGER_FUNCTIONS, [table]):
                _run(f"DROP FUNCTION IF EXISTS {function} CASCADE")
            _run(f"DROP TABLE {table} CASCADE")
        else:
            _run(f"DROP TABLE {table}")


@contextmanager
def bare(tables: Sequence[str]) -> Iterator[None]:
    """Empty tables without indexes, foreign keys or triggers, which are much faster to make afterwards."""
    if connection.vendor == "postgresql":
        parts = [part for t in tables for part in _run(_POSTGRESQL_PARTS, [connection.ops.quote_name(t)] * 3)]
    else:
        parts = [part for table in tables for part in _run(_SQLITE_PARTS, [table])]
    for remove, _ in parts:
        _run(remove)
    for table in tables:
        _run(f"DELETE FROM {connection.ops.quote_name(table)}")
    yield
    for _, make in parts:
        _run(make)
    if connection.vendor == "sqlite":
        connection.check_constraints(list(tables))


def last_id(model: type[Model]) -> int | None:
    """The highest id ever given. The history names deleted rows too, so their ids must not come again."""
    if not isinstance(key := model._meta.pk, AutoField):
        return None
    if connection.vendor == "postgresql":
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
        found = _run(query, [connection.ops.quote_name(model._meta.db_table), key.column])
    else:
        found = _run("SELECT seq FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
    return found[0][0] if found else None


def set_last_id(model: type[Model], value: int) -> None:
    table = model._meta.db_table
    if connection.vendor == "postgresql":
        arguments = [connection.ops.quote_name(table), model._meta.pk.column, value]
        _run("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", arguments)
    else:
        _run("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        _run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, value])
