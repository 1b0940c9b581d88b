"""Many rows at once, without a model instance for each."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import batched
from typing import Any

import msgspec
from django.db import connection
from django.db.models import DateTimeField, Field, JSONField, Model
from psycopg2.extras import execute_batch

WORTH_ANALYSING = 1000  # rows


def chunks[T](items: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    return map(list, batched(items, size, strict=False))


def insert(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each of `rows` holds a value for every one of `names`. Other fields get `db_default` or NULL."""
    fields, values = _prepare(model, names, rows)
    insert_stored(model, fields, chunks(values, 1000))


def insert_stored(
    model: type[Model], fields: Sequence[Field[Any, Any]], parts: Iterable[list[list[Any]]]
) -> int:
    """As `insert`, for chunks of rows whose values are as the database stores them. Returns their count."""
    table, columns = _quoted(model, fields)
    target = f"{table} ({', '.join(columns)})"
    count = 0
    with connection.cursor() as cursor:
        for chunk in parts:
            count += len(chunk)
            if connection.vendor == "postgresql":
                with connection.wrap_database_errors:
                    cursor.copy_expert(f"COPY {target} FROM STDIN (FORMAT csv)", _csv(chunk), 1 << 20)
            else:
                cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})", chunk)
    if count >= WORTH_ANALYSING:
        analyse(model)
    return count


def analyse(model: type[Model]) -> None:
    """PostgreSQL plans badly until it has seen a table's new rows. SQLite plans worse once it has.

    Until the commit, this also keeps out a vacuum, which would not see them and note the table as empty.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {connection.ops.quote_name(model._meta.db_table)}")


def update(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each of `rows` holds a value for every one of `names`, and then the id of the row to change."""
    fields, values = _prepare(model, names, rows)
    table, columns = _quoted(model, fields)
    statement = f"UPDATE {table} SET {' = %s, '.join(columns)} = %s WHERE id = %s"
    with connection.cursor() as cursor:
        for chunk in chunks(values):
            if connection.vendor == "postgresql":  # its executemany makes a round trip for each row
                execute_batch(cursor, statement, chunk, page_size=500)
            else:
                cursor.executemany(statement, chunk)


def _prepare(
    model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]]
) -> tuple[list[Field[Any, Any]], Iterator[list[Any]]]:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in names]
    adapters = [(index, adapt) for index, field in enumerate(fields) if (adapt := _adapter(field))]

    def adapted(row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for index, adapt in adapters:
            if values[index] is not None:
                values[index] = adapt(values[index])
        return values

    return fields, map(adapted, rows)


def _quoted(model: type[Model], fields: Sequence[Field[Any, Any]]) -> tuple[str, list[str]]:
    quote = connection.ops.quote_name
    return quote(model._meta.db_table), [quote(str(field.column)) for field in fields]


def _adapter(field: Field[Any, Any]) -> Callable[[Any], Any] | None:
    if isinstance(field, JSONField):
        return lambda value: msgspec.json.encode(value).decode()
    if isinstance(field, DateTimeField):
        return connection.ops.adapt_datetimefield_value
    return None


def _csv(rows: list[list[Any]]) -> io.BytesIO:
    # COPY tells NULL from empty text by the quotes. The csv module writes those too, at half the speed.
    lines = (
        ",".join(
            ['"' + v.replace('"', '""') + '"' if type(v) is str else "" if v is None else str(v) for v in row]
        )
        for row in rows
    )
    return io.BytesIO(("\n".join(lines) + "\n").encode())
