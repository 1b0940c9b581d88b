"""Input files, and the step from their bytes to lines of text."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Any, BinaryIO, Self

from annotation.corpus.formats.limits import MAX_FILE_BYTES
from annotation.corpus.records import BadInput, Problem
from annotation.language import tr


def refusal(file: str, message: str, row: int | None = None) -> BadInput:
    """The error for a file that cannot be read any further."""
    return BadInput([Problem(file, row, "", message)])


def check_size(file: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise refusal(
            file, tr("is larger than the limit of {most:,} MiB; split it up", most=MAX_FILE_BYTES >> 20)
        )


def stem(file: str) -> str:
    return PureWindowsPath(file).stem  # knows both kinds of slash


@dataclass(frozen=True)
class InputFile:
    name: str
    data: bytes = field(repr=False)  # empty for a file that is read from `path` as it is needed
    folder: str | None = None  # the folder that the user gave, if the file was found in one
    below_folder: str | None = None  # its path from there, without the extension
    format: str | None = None  # where that is certain, whatever the user names
    path: Path | None = None

    @classmethod
    def from_path(cls, path: Path | str) -> Self:
        path = Path(path)
        name = str(path).encode(errors="replace").decode()  # a file's name need not be valid Unicode
        try:
            check_size(name, path.stat().st_size)
            with path.open("rb") as stream:
                if path.is_file():
                    return cls(name, b"", path=path.absolute())
                return cls(name, stream.read(MAX_FILE_BYTES + 1))  # a pipe can be read only once
        except OSError as error:
            raise refusal(name, tr("cannot be read: {strerror}", strerror=error.strerror)) from error

    def open(self) -> BinaryIO:
        return self.path.open("rb") if self.path else io.BytesIO(self.data)

    def read(self) -> bytes:
        return self.path.read_bytes() if self.path else self.data

    def start(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path else len(self.data)

    @property
    def stem(self) -> str:
        return stem(self.name)

    @property
    def suffix(self) -> str:
        return PureWindowsPath(self.name).suffix.lower()

    def text(self, encoding: str | None) -> str:
        text = "".join(self.lines(encoding)).removeprefix("\ufeff")
        self.refuse_nul(text, encoding)
        return text

    def head(self, size: int, encoding: str | None) -> str:
        """The start, to tell the format by. Reading the file then says what cannot be decoded."""
        try:
            return self.start(size).decode(encoding or "utf-8", errors="replace").removeprefix("\ufeff")
        except LookupError, ValueError:
            return self.text(encoding)[:size]

    def refuse_nul(self, start: str, encoding: str | None) -> None:
        """UTF-16 without a byte-order mark may pass for UTF-8."""
        if "\0" in start[:4]:
            raise self._not_text(encoding, tr("it has NUL bytes"))

    def lines(self, encoding: str | None) -> Iterator[str]:
        """Only a line feed ends a line: U+2028 and a bare carriage return occur inside comments."""
        with self.open() as buffer:
            yield from self._decoded(buffer, encoding)

    def _decoded(self, buffer: BinaryIO, encoding: str | None) -> Iterator[str]:
        try:
            stream = io.TextIOWrapper(buffer, encoding or "utf-8-sig", newline="\n")
        except (LookupError, ValueError) as error:
            raise refusal(
                self.name, tr("--encoding {encoding} is not a known text encoding", encoding=repr(encoding))
            ) from error
        try:
            yield from stream
        except UnicodeError as error:
            row, cause = None, str(error)
            if isinstance(error, UnicodeDecodeError):
                offset = buffer.tell() - len(error.object) + error.start
                row, cause = self.start(offset).count(b"\n") + 1, error.reason
            raise self._not_text(encoding, cause, row) from error

    def _not_text(self, encoding: str | None, cause: str, row: int | None = None) -> BadInput:
        message = tr(
            "is not {encoding} text ({cause}). Save it as UTF-8, "
            "or name its encoding with --encoding (such as utf-16, gb18030 or cp1252)",
            encoding=encoding or "UTF-8",
            cause=cause,
        )
        return refusal(self.name, message, row)


def folder_files(path: Path | str) -> dict[str, Any]:
    """The files of an export, or else every file below the folder, as arguments for `read_dataset`."""
    paths = {kind: Path(path, f"{kind}.jsonl") for kind in ("prs", "comments", "defects", "runs")}
    files = {
        kind: [replace(InputFile.from_path(file), format="jsonl")]
        for kind, file in paths.items()
        if file.exists()
    }
    if files:
        return files
    below = (file for file in sorted(Path(path).rglob("*")) if file.is_file())
    visible = [
        file for file in below if not any(p.startswith((".", "~$")) for p in file.relative_to(path).parts)
    ]
    if not visible:
        names = ", ".join(file.name for file in paths.values())
        raise refusal(str(path), tr("holds none of {names}, nor other files", names=names))
    folder = str(Path(path).resolve())
    return {
        "comments": [
            replace(
                InputFile.from_path(file),
                folder=folder,
                below_folder=file.relative_to(path).with_suffix("").as_posix(),
            )
            for file in visible
        ]
    }
