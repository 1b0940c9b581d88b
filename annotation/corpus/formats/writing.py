"""Records to rows: the inverse of reading."""

from datetime import datetime
from functools import cache
from typing import Any

import msgspec

from annotation.corpus.records import Record

_DERIVED = ("extra", "origin", "key", "files", "participants")
_encode = msgspec.json.Encoder().encode


@cache
def _written_fields(kind: type[Record]) -> list[tuple[str, Any]]:
    return [
        (field.name, field.default) for field in msgspec.structs.fields(kind) if field.name not in _DERIVED
    ]


def to_row(record: Record) -> dict[str, Any]:
    """The record as plain JSON values, without defaults and with its unknown fields."""
    row: dict[str, Any] = {}
    for name, default in _written_fields(type(record)):
        value = getattr(record, name)
        # An empty `pr_ids` says that the run reviewed nothing; left out, it would say everything.
        if value == default or (value in ("", (), {}) and name != "pr_ids"):
            continue
        row[name] = msgspec.to_builtins(value) if isinstance(value, datetime) else value
        if type(value) is tuple:
            row[name] = list(value)
    for name, value in record.extra.items():
        row.setdefault(name, value)
    return row


def to_jsonl(record: Record) -> bytes:
    """One line of JSON Lines, with its line feed."""
    return _encode(to_row(record)) + b"\n"
