"""Measures a workbook before it is loaded.

A few kilobytes can ask for gigabytes in three ways: by compressing well, by a cell in the far corner of a
sheet, which is loaded as a full rectangle, and by many cells that share one long text.
"""

import io
import re
from collections import Counter
from functools import lru_cache
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

from annotation.corpus.formats.files import InputFile, refusal
from annotation.corpus.formats.limits import MAX_CELLS, MAX_NESTING, MAX_UNPACKED_BYTES
from annotation.language import tr

_REFERENCE = re.compile(r"([A-Za-z]+)(\d+)")


def check_unpacked_size(file: InputFile) -> None:
    too_large = tr(
        "unpacks to more than the limit of {most} MiB; split it up, or save it as CSV",
        most=MAX_UNPACKED_BYTES >> 20,
    )
    with ZipFile(io.BytesIO(file.read())) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise refusal(file.name, too_large)
        if not any(name.lower().endswith("workbook.xml") for name in archive.namelist()):
            raise ValueError(tr("it holds no workbook"))
        gauge = _Gauge(file.name)
        for member in archive.infolist():
            with archive.open(member) as stream:  # it stops at the stated size, and fails if that is false
                gauge.measure(stream)
    if sum(length * gauge.uses[index] for index, length in enumerate(gauge.lengths)) > MAX_UNPACKED_BYTES:
        raise refusal(file.name, too_large)


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters[:8].upper())))


class _Gauge:
    def __init__(self, file: str) -> None:
        self.file = file
        self.lengths: list[int] = []  # of the shared texts
        self.uses: Counter[int] = Counter()
        self.cells = self.row = self.column = self.height = self.width = 0
        self.shared = False
        self.path: list[str] = []

    def measure(self, stream: IO[bytes]) -> None:
        self.cells += self.height * self.width
        self.row = self.column = self.height = self.width = 0
        self.path = []
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        parser.EndElementHandler = lambda name: self.path.pop()
        try:
            parser.ParseFile(stream)
        except expat.ExpatError:
            if self.path[:1] in (["worksheet"], ["sst"]):  # the rest may be pictures
                raise

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self.path.append(name := name.rpartition(":")[2])
        if len(self.path) > MAX_NESTING:
            raise refusal(self.file, tr("is nested more than {most} levels deep", most=MAX_NESTING))
        if name == "si":
            self.lengths.append(0)
        elif self.path[0] != "worksheet":
            return
        elif name == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif name == "c":
            self.shared, self.column = attributes.get("t") == "s", self.column + 1
            if reference := _REFERENCE.fullmatch(attributes.get("r", "")):
                self.column, self.row = _column_number(reference[1]), int(reference[2])
        elif name in ("v", "is"):
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            if self.cells + self.height * self.width > MAX_CELLS:
                message = tr(
                    "spans more than the limit of {most:,} cells; "
                    "delete what lies far below or beside the table",
                    most=MAX_CELLS,
                )
                raise refusal(self.file, message, self.row)

    def _text(self, text: str) -> None:
        if self.path[1:2] == ["si"]:
            self.lengths[-1] += len(text)
        elif self.shared and self.path[-1] == "v" and text.strip().isdecimal():
            self.uses[int(text)] += 1
