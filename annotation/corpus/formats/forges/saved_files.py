"""The objects in a saved response, as `curl`, `curl -i` and `gh api --paginate` write it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from annotation.corpus.formats.files import InputFile, refusal
from annotation.corpus.formats.limits import MAX_NESTING
from annotation.language import tr

_HEADERS = re.compile(r"HTTP/[\d.]+ \d{3}.*\n(?:[^\S\n]*+\S.*+\n)*+\r?\n")
_BLANK = re.compile(r"[\s\ufeff]*")


def body(file: InputFile, encoding: str | None) -> str:
    text = "".join(file.lines(encoding))
    return text[_start(text, 0) :]


def objects(name: str, text: str) -> Iterator[Any]:
    """Pages may follow one another, or lie in one array."""
    at, decode = 0, json.JSONDecoder().raw_decode
    while (at := _start(text, at)) < len(text):
        try:
            value, at = decode(text, at)
        except ValueError as error:
            raise refusal(name, tr("is neither JSON nor a diff: {error}", error=error)) from None
        except RecursionError:
            raise refusal(name, tr("is nested more than {most} levels deep", most=MAX_NESTING)) from None
        for page in value if isinstance(value, list) else [value]:
            yield from page if isinstance(page, list) else [page]


def _start(text: str, at: int) -> int:
    while (match := _HEADERS.match(text, at) or _BLANK.match(text, at)) and match.end() > at:
        at = match.end()
    return at
