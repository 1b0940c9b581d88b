"""Finding one's way in JSON that another program wrote, where anything may be absent, null or amiss."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from annotation.corpus.formats.files import refusal
from annotation.corpus.formats.reader import Row, Rows
from annotation.corpus.formats.values import Invalid, expected
from annotation.language import tr, trc


def at[T](value: Any, path: str, kind: type[T]) -> T:
    """What lies at a path such as "location.path". Where nothing does, an empty `kind`."""
    names = path.split(".") if path else []
    for depth, name in enumerate(names):
        if (value := _checked(value, dict, names[:depth]).get(name)) is None:
            return kind()
    if (
        kind is int
        and type(value) in (str, float)
        and (whole := re.fullmatch(r"(\d{1,19})(\.0)?", str(value)))
    ):
        value = int(whole[1])  # protobuf's JSON may quote a number, and others write 2.0
    return _checked(value, kind, names)


def _checked[T](value: Any, kind: type[T], names: list[str]) -> T:
    if type(value) is not kind:
        nouns = {dict: "{...}", list: "[...]", str: trc("expected value", "text"), int: tr("a whole number")}
        what, path = nouns[kind], ".".join(names)
        raise expected(tr("{what} as {path}", what=what, path=path) if path else what, value)
    return value


def converted(items: Iterable[tuple[int, Any]], convert: Callable[[Any], Row | None]) -> Rows:
    """A row for each item that `convert` keeps. A bad item does not hide those after it."""
    for number, item in items:
        try:
            row = item if isinstance(item, Invalid) else convert(item)
        except Invalid as error:
            row = error
        if row is not None:
            yield number, row


@contextmanager
def expecting(file: str, what: str) -> Iterator[None]:
    """A fault outside any row refuses the whole file."""
    try:
        yield
    except Invalid as error:
        raise refusal(file, tr("is not {what}: {error}", what=what, error=error)) from None


def stated(**fields: Any) -> Row:
    return {name: value for name, value in fields.items() if value}
