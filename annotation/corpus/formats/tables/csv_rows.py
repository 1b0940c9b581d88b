"""CSV, with whichever separator the header row has."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress

from annotation.corpus.formats.files import InputFile, refusal
from annotation.corpus.formats.limits import MAX_FILE_BYTES
from annotation.corpus.formats.reader import Reading, Rows
from annotation.corpus.formats.tables.grid import find_header, no_header, table_rows
from annotation.language import tr

SEPARATORS = ",;\t|"
HEAD = 200_000  # characters in which the header is sought


def read_csv(file: InputFile, reading: Reading) -> Rows:
    csv.field_size_limit(MAX_FILE_BYTES)  # each field has its own limit, whose message names it
    text = _head(file, reading.encoding)
    if not text.strip():
        return
    headers = {}
    for separator in SEPARATORS:
        with suppress(csv.Error):
            head = io.StringIO(text[:HEAD], newline="")
            if header := find_header(csv.reader(head, delimiter=separator, skipinitialspace=True), reading):
                headers[separator] = header
    if not headers:
        raise refusal(file.name, no_header(reading, text.lstrip().partition("\n")[0]))
    separator = max(headers, key=lambda separator: headers[separator][0])
    yield from table_rows(_cells(file, reading.encoding, separator), headers[separator][1], reading)


def _lines(file: InputFile, encoding: str | None) -> Iterator[str]:
    for number, line in enumerate(file.lines(encoding)):
        if not number:
            file.refuse_nul(line := line.removeprefix("\ufeff"), encoding)
        line = line.replace("\r\n", "\n")
        yield from io.StringIO(line, newline="") if "\r" in line else [line]  # as old Macs end a line


def _head(file: InputFile, encoding: str | None) -> str:
    text = ""
    for line in _lines(file, encoding):
        text += line
        if len(text) > HEAD and not line.isspace():
            break
    return text


def _cells(file: InputFile, encoding: str | None, separator: str) -> Iterator[list[str]]:
    # Without `strict`, a quote that is never closed would swallow all the rows after it.
    rows = csv.reader(_lines(file, encoding), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in rows:
            yield cells
            number += 1
    except csv.Error as error:
        message = tr(
            "is not valid CSV ({error}): "
            'a quoted text must end with a quote, and have each quote inside it doubled ("")',
            error=error,
        )
        raise refusal(file.name, message, number) from None
