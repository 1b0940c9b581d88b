"""Rows from a grid of cells, in which a title, empty rows and empty columns may surround the table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import islice
from typing import Any

import msgspec

from annotation.corpus.formats.reader import Reading, Row, Rows
from annotation.corpus.formats.schema import SCHEMAS
from annotation.corpus.formats.values import Invalid, is_blank, shown

Cells = Sequence[Any]
HEADER_WITHIN = 100  # rows
_STRUCTURED = (
    "pr_ids",
    "commits",
    "commit_messages",
    "participants",
    "duplicate_of",
    "followed_from",
    "drift",
)
_SEPARATED = ("pr_ids", "participants")


def required_columns(reading: Reading) -> list[str]:
    required = SCHEMAS[reading.kind].required
    return [name for name in required if not (name == "pr_id" and reading.pr and reading.kind == "comments")]


def find_header(grid: Iterable[Cells], reading: Reading) -> tuple[int, int] | None:
    """How many fields the first row with all the required ones names, and how many rows lie above it."""
    schema, required = SCHEMAS[reading.kind], set(required_columns(reading))
    for index, cells in enumerate(islice(grid, HEADER_WITHIN)):
        fields = {schema.field_named(cell) for cell in cells if type(cell) is str and len(cell) < 100}
        if required <= fields:
            return len(fields - {None}), index
    return None


def no_header(reading: Reading, first_row: Any) -> str:
    required = required_columns(reading)
    where = f"in its first {HEADER_WITHIN} rows; it starts {shown(first_row)}"
    cure = (
        ". If it is about one PR, name that with --pr"
        if reading.kind == "comments" and not reading.pr
        else ""
    )
    return f"has no header with {' and '.join(required)} {where}{cure}"


def table_rows(grid: Iterator[Cells], above: int, reading: Reading) -> Rows:
    """Rows are numbered as a spreadsheet shows them."""
    header = next(islice(grid, above, None))
    schema = SCHEMAS[reading.kind]
    names = [str(cell).strip() or f"column_{number}" for number, cell in enumerate(header, 1)]
    names = [schema.field_named(name) or name for name in names]
    for number, cells in enumerate(grid, above + 2):
        if cells != header:  # joined files repeat it
            try:
                if row := _row(names, cells):
                    yield number, row
            except Invalid as error:
                yield number, error


def _row(names: list[str], cells: Cells) -> Row:
    if not all(map(is_blank, cells[len(names) :])):
        cure = "put quotes around a text that holds the separator"
        raise Invalid(f"has {len(cells)} cells, but the header has {len(names)}; {cure}")
    row: Row = {}
    for name, cell in zip(names, cells, strict=False):
        if not is_blank(cell) and row.setdefault(name, value := _value(name, cell)) != value:
            raise Invalid(f"has two columns named {shown(name)}, with different values")
    return row


def _value(name: str, cell: Any) -> Any:
    if type(cell) is float and cell.is_integer():
        cell = int(cell)
    if name in _STRUCTURED:
        if str(cell).lstrip().startswith(("[", "{")):
            with suppress(msgspec.DecodeError, RecursionError):  # a commit message may start with "[fix]"
                return msgspec.json.decode(cell)
        if name in _SEPARATED:
            return [item.strip("[]'\" ") for item in re.split(r"[,;\n，；]", str(cell))]
    if isinstance(cell, (str, int, float)):
        return cell
    if error := getattr(cell, "value", None):
        raise Invalid(f"{name} holds the spreadsheet's error {error}")
    if name in ("line_range", "pr_id") and (isinstance(cell, date) or ":" in str(cell)):
        raise Invalid(
            f"the spreadsheet turned {name} into the date or time {cell}; format that column as text"
        )
    return str(cell)
