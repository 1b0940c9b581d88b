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
from annotation.language import tr, trc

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
    message = tr(
        "has no header with {names} in its first {most} rows; it starts {start}",
        names=trc("between names", " and ").join(required_columns(reading)),
        most=HEADER_WITHIN,
        start=shown(first_row),
    )
    if reading.kind == "comments" and not reading.pr:
        return tr("{message}. If it is about one PR, name that with --pr", message=message)
    return message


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
        raise Invalid(
            tr(
                "has {n} cells, but the header has {names}; "
                "put quotes around a text that holds the separator",
                n=len(cells),
                names=len(names),
            )
        )
    row: Row = {}
    for name, cell in zip(names, cells, strict=False):
        if not is_blank(cell) and row.setdefault(name, value := _value(name, cell)) != value:
            raise Invalid(tr("has two columns named {name}, with different values", name=shown(name)))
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
        raise Invalid(tr("{name} holds the spreadsheet's error {error}", name=name, error=error))
    if name in ("line_range", "pr_id") and (isinstance(cell, date) or ":" in str(cell)):
        raise Invalid(
            tr(
                "the spreadsheet turned {name} into the date or time {cell}; format that column as text",
                name=name,
                cell=cell,
            )
        )
    return str(cell)
