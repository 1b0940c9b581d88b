"""Converters from what people write to clean values. Each gives None for a blank, or raises `Invalid`."""

import math
import re
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from annotation.corpus.formats import limits
from annotation.language import tr, trc

Converter = Callable[[Any], Any]

_short = reprlib.Repr()
_short.maxstring, _short.maxlevel = 60, 2
_uncut = ContextVar("uncut", default=False)
_DATE = re.compile(r"\d{4}[-/]\d\d[-/]\d\d")
_URL = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)
_LEADING_DOTS = re.compile(r"\A(?:\./+\s*)+")


class Invalid(ValueError):
    """What is wrong with one value. The caller knows the file, row and field."""


def shown(value: Any) -> str:
    text = _short.repr(value)
    if _uncut.get() and (len(text) > 80 or "..." in text):
        return tr("a value too long to quote")
    return text[:80]


@contextmanager
def quoting_whole_values() -> Iterator[None]:
    """For messages that are to be masked: no secret can be recognised in a value that was cut short."""
    token = _uncut.set(True)
    try:
        yield
    finally:
        _uncut.reset(token)


def either(choices: Iterable[str]) -> str:
    return trc("between choices", " or ").join(choices)


def expected(what: str, value: Any) -> Invalid:
    return Invalid(tr("expected {what}, got {value}", what=what, value=shown(value)))


def is_blank(value: Any) -> bool:
    return value is None or (type(value) is str and not value.strip())


def storable(value: Any, depth: int = 0) -> None:
    """Refuse what PostgreSQL or SQLite cannot hold, however deep it lies."""
    if type(value) is str:
        if "\0" in value:
            raise expected(tr("text without the NUL character (\\u0000)"), value)
        if not value.isascii():
            try:
                value.encode()
            except UnicodeEncodeError:
                raise expected(tr("text without a lone surrogate (half a character)"), value) from None
    elif type(value) is float:
        if not math.isfinite(value):
            raise expected(tr("a finite number, or null in place of NaN and Infinity"), value)
    elif isinstance(value, (list, dict)):
        if depth >= limits.MAX_NESTING:
            raise Invalid(tr("nested more than {most} levels deep", most=limits.MAX_NESTING))
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            storable(item, depth + 1)


def text(limit: int, *, strip: bool = True) -> Callable[[Any], str | None]:
    def convert(value: Any) -> str | None:
        if type(value) is not str:
            storable(value)
            if type(value) not in (int, float):
                raise expected(trc("expected value", "text"), value)
            value = str(int(value) if value == int(value) else value)  # spreadsheets turn 7 into 7.0
        stripped: str = value.strip()
        result: str = stripped if strip else value
        if len(result) > limit:
            raise expected(tr("at most {limit:,} characters, not {n:,}", limit=limit, n=len(result)), value)
        if "\0" in result or not result.isascii():
            storable(result)
        return result if stripped else None

    return convert


prose = text(limits.MAX_TEXT, strip=False)  # indentation means something in Markdown
_identifier = text(limits.MAX_IDENTIFIER)
_category = text(limits.MAX_CATEGORY)
_commit = text(limits.MAX_COMMIT)
_path = text(limits.MAX_PATH)
_url = text(limits.MAX_URL)


@lru_cache(maxsize=256)
def _word(written: str) -> str:
    """NFKC turns the full-width letters of an East Asian keyboard into plain ones."""
    return normalize("NFKC", written).strip().rstrip(".").lower().replace(" ", "_").replace("-", "_")


def choice(options: Iterable[str], aliases: Mapping[str, Any] | None = None) -> Converter:
    table = {option.lower(): option for option in options}
    names = ", ".join(table.values())
    table |= aliases or {}

    def convert(value: Any) -> Any:
        word = _word(value) if type(value) is str and len(value) < 1000 else None
        if word in table:
            return table[word]
        if word == "":
            return None
        raise expected(tr("one of {names}", names=names), value)

    return convert


_flag = choice(
    ["true", "false"], {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
)


def flag(value: Any) -> Any:
    return bool(value) if value in (0, 1) else _flag(value)


def reason(value: Any) -> str | None:
    """Giving a reason switches something off, so a spreadsheet's FALSE must not count as one."""
    if value == 0 or (type(value) is str and value.strip().lower() in ("false", "no", "0")):
        return None
    if value is True:
        raise expected(tr("the reason as text"), value)
    return prose(value)


def identifier(value: Any) -> str | None:
    """macOS writes an accent apart from its letter, which must not make a second run or PR."""
    name = _identifier(value)
    return name and normalize("NFC", name)


def local_id(value: Any) -> int | str | None:
    name = identifier(value)
    return int(value) if type(value) is not str and value == int(value) else name


def category(value: Any) -> str | None:
    return _category(value.lower() if type(value) is str else value)


def commit(value: Any) -> str | None:
    return _commit(value.lower() if type(value) is str else value)


def path(value: Any) -> str | None:
    name = (_path(value) or "").replace("\\", "/")
    return (_LEADING_DOTS.sub("", name) if name.startswith("./") else name) or None


def url(value: Any) -> str | None:
    address = _url(value)
    if address and not _URL.fullmatch(address):
        raise expected(tr("an address that starts with http:// or https://"), value)
    return address


def moment(value: Any) -> datetime | None:
    if is_blank(value):
        return None
    written = str(value).strip().upper()
    if _DATE.match(written):  # with the year last, day and month cannot be told apart
        with suppress(ValueError, OverflowError):
            parsed = datetime.fromisoformat(written.replace("/", "-").removesuffix("UTC").rstrip())
            return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
    raise expected(tr("a date and time such as 2025-03-31T14:05:00Z"), value)
