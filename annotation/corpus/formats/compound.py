"""Converters for the fields that hold several values."""

import re
from contextlib import suppress
from typing import Any

import msgspec

from annotation.corpus.formats import values
from annotation.corpus.formats.limits import MAX_LINE_NUMBER
from annotation.corpus.formats.values import Converter, expected, is_blank
from annotation.corpus.records import LineRange, Revision
from annotation.language import tr

_NUMBER = re.compile(r"L?(\d{1,10})(?:\.0+)?", re.IGNORECASE)
# A bare "1,234" may be one line or two, so a comma separates only inside brackets.
_RANGE = re.compile(r"(\w+) ?(?:-|\u2013|:|\.\.) ?(\w+)|\[ ?(\w+) ?(?:, ?(\w+) ?)?\]")


def line_number(value: Any) -> int | None:
    if is_blank(value):
        return None
    match = _NUMBER.fullmatch(str(value).strip())
    if not match or not 1 <= int(match[1]) <= MAX_LINE_NUMBER:
        raise expected(tr("a line number from 1 to {most:,}", most=MAX_LINE_NUMBER), value)
    return int(match[1])


def line_range(value: Any) -> LineRange | None:
    if type(value) in (list, tuple) and len(value) == 2:
        first, last = value
        if type(first) is int and type(last) is int and 0 < first <= last <= MAX_LINE_NUMBER:
            return first, last  # nearly every row, and several times as fast as the general way
    ends = value if type(value) in (list, tuple) else [value]
    if type(value) is str and (match := _RANGE.fullmatch(value.strip())):
        ends = [end for end in match.groups() if end]
    if len(ends) <= 2:
        with suppress(values.Invalid):
            numbers = [number for number in map(line_number, ends) if number]
            return (min(numbers), max(numbers)) if numbers else None
    raise expected(tr("[first, last] or one line, numbered from 1 to {most:,}", most=MAX_LINE_NUMBER), value)


def _items(value: Any, convert: Converter) -> tuple[str, ...]:
    items = value if type(value) is list else [value]
    return tuple(filter(None, (convert(item) for item in items if item is not None)))


def messages(value: Any) -> tuple[str, ...] | None:
    return _items(value, values.prose) or None


def user_names(value: Any) -> tuple[str, ...] | None:
    """A list, or the one cell of a spreadsheet with commas between them."""
    names = re.split(r"[,;\n]", value) if type(value) is str else value
    return tuple(dict.fromkeys(_items(names, values.identifier))) or None


def pr_ids(value: Any) -> tuple[str, ...] | None:
    """An empty list is not a blank here: a run that reviewed nothing did not review everything."""
    if is_blank(value):
        return None
    if type(value) is not list:
        raise expected(tr("a list of pr_ids"), value)
    return tuple(dict.fromkeys(_items(value, values.identifier)))


def commits(value: Any) -> dict[str, str] | None:
    if is_blank(value):
        return None
    if type(value) is not dict:
        raise expected(tr("commits by PR, such as {example}", example='{"shop/7": "9fceb02"}'), value)
    pairs = ((values.identifier(pr), values.commit(sha)) for pr, sha in value.items() if sha is not None)
    return {pr: sha for pr, sha in pairs if pr and sha} or None


def drift(value: Any) -> dict[str, Revision] | None:
    if is_blank(value):
        return None
    values.storable(value)
    try:
        return msgspec.convert(value, dict[str, Revision]) or None
    except msgspec.ValidationError:
        raise expected(tr("comparisons by commit, as an export writes them"), value) from None


def given_place(value: Any) -> dict[str, Any] | None:
    if is_blank(value):
        return None
    if type(value) is not dict or value.keys() != {"file_path", "line_range"}:
        raise expected(tr("a place as {shape}", shape='{"file_path": ..., "line_range": ...}'), value)
    lines = line_range(value["line_range"])
    return {
        "file_path": value["file_path"] and values.path(value["file_path"]),
        "line_range": lines and [*lines],
    }


def comment_reference(value: Any) -> dict[str, str] | None:
    if is_blank(value) or value == {}:
        return None
    if type(value) is dict and value.keys() == {"reviewer", "key"} and not any(map(is_blank, value.values())):
        return {name: str(values.identifier(part)) for name, part in value.items()}
    raise expected(tr("the earlier comment as {shape}", shape='{"reviewer": ..., "key": ...}'), value)
