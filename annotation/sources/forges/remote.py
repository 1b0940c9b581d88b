"""What a pull needs of a forge, and the part of it that is the same on both."""

import difflib
import io
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache, partial
from itertools import islice
from typing import ClassVar

from annotation.corpus.drift import Drift
from annotation.corpus.formats.forges import patches
from annotation.corpus.formats.forges.model import Change, Comparison, Pull, Review, Revision
from annotation.sources.forges.calls import TOO_LARGE, Calls, Refusal

MAX_FILE = 2 << 20  # bytes of a file that is compared here


def unless[T](statuses: tuple[int, ...], ask: Callable[[], T]) -> T | None:
    try:
        return ask()
    except Refusal as refusal:
        if refusal.status not in statuses:
            raise
        return None


class RemotePull(ABC):
    """One PR. It is the `History` that pinning asks."""

    def __init__(self, calls: Calls, root: str, pull: Pull) -> None:
        self.calls, self.root, self.pull = calls, root, pull
        self.number = pull.pr_id.rpartition("/")[2]
        self._text = cache(self._text_at)
        self._hunks = cache(self._hunks_between)

    @abstractmethod
    def review(self) -> Review: ...

    @abstractmethod
    def revision(self, head: str) -> Revision: ...

    @abstractmethod
    def merge_base(self, head: str) -> str | None: ...

    @abstractmethod
    def file(self, path: str, commit: str) -> bytes: ...

    def drift(self, path: str, start: str, end: str) -> Drift | None:
        """From the two files: after a forced push, a forge compares with a common ancestor instead."""
        hunks = self._hunks(path, start, path, end)
        if hunks is None or (hunks and not hunks.startswith("@@")):
            return None
        return Drift.of(patches.patch(Change(path, path, hunks)))

    def assembled(self, files: Comparison) -> Revision:
        return patches.assemble(files, partial(self._rebuilt, files))

    def _rebuilt(self, files: Comparison, change: Change) -> str | None:
        return self._hunks(change.old, files.base, change.new, files.head) if files.base else None

    def _hunks_between(self, old: str | None, start: str, new: str | None, end: str) -> str | None:
        before, after = self._text(old, start) if old else "", self._text(new, end) if new else ""
        if before is None or after is None:
            return None
        if before != after and "\0" in before + after:
            return "Binary files differ"
        lines = difflib.unified_diff(list(io.StringIO(before)), list(io.StringIO(after)))
        ended = (n if n.endswith("\n") else f"{n}\n\\ No newline at end of file\n" for n in lines)
        return "".join(islice(ended, 2, None))

    def _text_at(self, path: str, commit: str) -> str | None:
        content = unless((404, TOO_LARGE), lambda: self.file(path, commit))
        return None if content is None else content.decode(errors="replace")


class Forge(ABC):
    """One repository."""

    title: ClassVar[str]
    public_url: ClassVar[str]
    repository_pattern: ClassVar[str]

    def __init__(self, calls: Calls, repository: str) -> None:
        self.calls, self.repository = calls, repository

    @staticmethod
    @abstractmethod
    def headers(token: str) -> dict[str, str]: ...

    @abstractmethod
    def recent(self, since: date | None) -> Iterator[Pull]:
        """At least all that were closed since then."""

    @abstractmethod
    def open(self, number: int) -> RemotePull: ...
