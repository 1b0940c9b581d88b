"""A whole table as lines of JSON, which are the same from either database and go into either."""

from base64 import b64decode
from collections.abc import Callable, Iterator
from typing import IO, Any

import msgspec
from django.db import connection
from django.db.models import BinaryField, DateTimeField, DecimalField, Field, JSONField, Model, UUIDField

from annotation.projects.db import bulk

# JSON escapes control characters, so with these COPY has nothing to quote.
_VERBATIM = r"FORMAT csv, QUOTE E'\x01', DELIMITER E'\x02'"


def stored_fields(model: type[Model]) -> list[Field[Any, Any]]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def dump(model: type[Model], file: IO[bytes]) -> int:
    """Returns the number of rows. One of them is in memory at a time."""
    table = connection.ops.quote_name(model._meta.db_table)
    values = ", ".join(map(_as_json_value, stored_fields(model)))
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            query = f"SELECT json_build_array({values}) FROM {table}"
            cursor.copy_expert(f"COPY ({query}) TO STDOUT ({_VERBATIM})", file)
            return int(cursor.rowcount)
        count, encode = 0, msgspec.json.Encoder().encode
        for row in cursor.execute(f"SELECT {values} FROM {table}"):
            file.write(encode(row) + b"\n")
            count += 1
        return count


def _as_json_value(field: Field[Any, Any]) -> str:
    column = connection.ops.quote_name(str(field.column))
    if connection.vendor == "postgresql":
        if isinstance(field, DateTimeField):  # as Django writes it into SQLite, which compares times as text
            return f"replace(to_char({column} AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS.US'), '.000000', '')"
        if isinstance(field, BinaryField):
            return f"encode({column}, 'base64')"
    as_text = isinstance(field, DateTimeField | DecimalField | JSONField)
    return f"CAST({column} AS text)" if as_text else column


def load(model: type[Model], file: IO[bytes]) -> int:
    """Add what `dump` wrote. Returns the number of rows."""
    fields = stored_fields(model)
    adapters = [(index, adapt) for index, field in enumerate(fields) if (adapt := _adapter(field))]
    decoder = msgspec.json.Decoder(list[Any])

    def chunks() -> Iterator[list[list[Any]]]:
        while lines := file.read(1 << 20) + file.readline():
            rows = decoder.decode_lines(lines)
            if any(len(row) != len(fields) for row in rows):
                raise ValueError(f"a row does not have {len(fields)} values")
            for index, adapt in adapters:
                for row in rows:
                    if row[index] is not None:
                        row[index] = adapt(row[index])
            yield rows

    return bulk.insert_stored(model, fields, chunks())


def _adapter(field: Field[Any, Any]) -> Callable[[str], Any] | None:
    if connection.vendor == "postgresql":
        return (lambda text: rf"\x{b64decode(text).hex()}") if isinstance(field, BinaryField) else None
    if isinstance(field, UUIDField):
        return lambda text: text.replace("-", "")
    return b64decode if isinstance(field, BinaryField) else None
