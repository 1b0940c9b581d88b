"""Numbered rows from JSON Lines or a JSON array."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import msgspec

from annotation.corpus.formats.files import InputFile, refusal
from annotation.corpus.formats.limits import MAX_NESTING
from annotation.corpus.formats.values import Invalid, shown
from annotation.language import tr, trc

SAMPLE_LINES = 20

_decode = msgspec.json.Decoder().decode


def read_json(file: InputFile, encoding: str | None) -> Iterator[tuple[int, dict[str, Any] | Invalid]]:
    """Rows are numbered by line in JSON Lines, and by position in an array."""
    lines = ((number, line) for number, line in enumerate(file.lines(encoding), 1) if not line.isspace())
    head = list(islice(lines, SAMPLE_LINES))
    sample = [line.lstrip("\ufeff \t") for _, line in head]
    if not any(sample):
        return
    file.refuse_nul(sample[0], encoding)

    values: Iterable[tuple[int, Any]]
    if _is_one_document(sample):
        document = _parse("".join(file.lines(encoding)))
        if isinstance(document, Invalid):
            raise refusal(
                file.name,
                tr(
                    "expected JSON Lines (one {{...}} record a line) or a JSON array of records, "
                    "but it is {document}",
                    document=document,
                ),
            )
        values = enumerate(document if isinstance(document, list) else [document], 1)
    elif any(line.startswith("{") for line in sample):
        values = ((number, _parse(line)) for number, line in chain(head, lines))
    else:
        message = tr(
            "expected JSON Lines (one {{...}} record a line) or a JSON array of records, "
            "but it starts with {start}",
            start=shown(sample[0].strip()),
        )
        raise refusal(file.name, message, head[0][0])

    for number, value in values:
        if isinstance(value, (dict, Invalid)):
            yield number, value
        else:
            yield number, Invalid(tr("expected a {{...}} record, got {value}", value=shown(value)))


def read_document(file: InputFile, encoding: str | None) -> Any:
    """A whole file as one JSON value."""
    document = _parse(file.text(encoding))
    if isinstance(document, Invalid):
        raise refusal(file.name, trc("file", "is {fault}", fault=document))
    return document


def _is_one_document(sample: list[str]) -> bool:
    if sample[0].startswith("["):
        # A whole array with more lines after it is a bad first row of JSON Lines.
        return len(sample) == 1 or isinstance(_parse(sample[0]), Invalid)
    return sample[0].rstrip() == "{"


def _parse(text: str) -> Any:
    try:
        return _decode(text)
    except msgspec.DecodeError, ValueError, RecursionError:
        return _parse_for_diagnosis(text)


def _parse_for_diagnosis(text: str) -> Any:
    """The slower parser says where a fault is, and passes NaN and surrogates on to be named by field."""
    text = text.lstrip("\ufeff").rstrip()  # joining files leaves a byte-order mark at each seam
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = (
            tr("line {lineno}, column {colno}", lineno=error.lineno, colno=error.colno)
            if "\n" in text
            else tr("column {colno}", colno=error.colno)
        )
        near = text[max(error.pos - 20, 0) : error.pos + 20]
        return Invalid(
            tr(
                "not valid JSON: {msg} at {place}, near {near}",
                msg=error.msg.removesuffix(" at"),
                place=place,
                near=shown(near),
            )
        )
    except RecursionError:
        return Invalid(tr("nested more than {most} levels deep", most=MAX_NESTING))
    except ValueError:
        return Invalid(tr("not usable JSON: a number has thousands of digits"))
