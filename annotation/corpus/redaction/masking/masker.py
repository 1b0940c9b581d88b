"""Masking texts and records. Names that are identities, such as `pr_id` and `reviewer`, stay."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from annotation.corpus.formats.diffs import split_diff
from annotation.corpus.records import Comment, Defect, PullRequest, Record, Run
from annotation.corpus.redaction.masking import credentials, diffs
from annotation.corpus.redaction.masking.built_in import KINDS, Shapes
from annotation.corpus.redaction.masking.finder import Finder, mask_line, mask_text
from annotation.corpus.redaction.masking.known import Known, recover
from annotation.corpus.redaction.masking.paths import moved_paths
from annotation.corpus.redaction.masking.placeholders import Placeholders, kind_of
from annotation.corpus.redaction.masking.rules import Rule, Rules

TEXTS: dict[type[Record], tuple[str, ...]] = {
    PullRequest: ("title", "description", "url", "commit_messages", "retired", "extra"),
    Comment: ("original_comment", "excluded", "extra"),
    Defect: ("description", "reproduction", "withdrawn", "extra"),
    Run: ("extra",),
}
_MOST_KNOWN_SECRETS = 200  # in one PR
_MOST_ROUNDS = 5
_WILDCARD = r"[!*?\[\]\\]"


class Masker:
    """What it changes it copies, and the rest it returns as the same object."""

    def __init__(self, key: bytes, kinds: Collection[str] = KINDS, rules: Sequence[Rule] = ()) -> None:
        self.marks = Placeholders(key)
        self.paths: dict[str, str] = {}  # each path that it has met, and what became of it
        self._kinds = kinds
        self._shapes: list[Finder] = [Shapes(kinds)] if {"secret", "email"} & {*kinds} else []
        self._rules: list[Finder] = [Rules(rules)] if rules else []

    def value[T](self, value: T) -> T:
        """Text, or JSON with text at any depth."""
        return self._settled(value, self._shapes + self._rules, self._value)

    def path(self, path: str) -> str:
        if path not in self.paths:
            self.paths[path] = self._settled(path, self._rules, self._path)
        return self.paths[path]

    def pattern(self, pattern: str) -> str:
        """A gitignore-style pattern, whose wildcards must outlive a rule that takes any characters."""
        masked = self._settled(pattern, self._rules, self._path)
        if re.findall(_WILDCARD, masked) == re.findall(_WILDCARD, pattern):
            return masked
        return re.sub(r"[^!*?\[\]\\]+", lambda m: self._settled(m[0], self._rules, self._path), pattern)

    def record[R: Record](self, record: R) -> R:
        return self._settled(record, self._shapes + self._rules, self._record)

    def pull(self, records: list[Record], known: set[str]) -> list[Record]:
        """The records of one PR. `known` holds the placeholders of its names and secrets, and gains more."""
        marks = self.marks
        earlier, marks.values = marks.values, {}
        if "user" in self._kinds:
            names = (name.lstrip("@") for r in records if type(r) is PullRequest for name in r.participants)
            # A bot is no person, and the work page hides its signature by its name.
            marks.values = {marks.of("user", n): n for n in names if n and not n.endswith("[bot]")}
            known.update(marks.values)
        for shapes in self._shapes:
            records = [self._record(shapes, record) for record in records]
        found, marks.values = marks.values, earlier
        earlier.update(found)
        secrets = [
            p for p, value in found.items() if kind_of(p) == "secret" and credentials.is_distinctive(value)
        ]
        known.update(secrets[:_MOST_KNOWN_SECRETS])

        wanted = {placeholder for placeholder in known if kind_of(placeholder) in self._kinds}
        values = recover(wanted, (text for record in records for text in texts_of(record)), marks)
        # Before the rules, which could cut a name in two.
        if later := [*([Known(values)] if values else []), *self._rules]:
            records = [self._after_shapes(record, later) for record in records]
        return records

    def _after_shapes(self, record: Record, finders: list[Finder]) -> Record:
        masked = record
        for finder in finders:
            masked = self._record(finder, masked)
        return record if masked is record else self._settled(masked, self._shapes + finders, self._record)

    def _settled[T](self, value: T, finders: list[Finder], mask: Any) -> T:
        """A placeholder ends a word, which may lay another value bare. Masking twice must change nothing."""
        for _ in range(_MOST_ROUNDS):
            count = self.marks.count
            for finder in finders:
                value = mask(finder, value)
            if count == self.marks.count:
                break
        return value

    def _path(self, finder: Finder, path: str) -> str:
        return mask_line(finder, self.marks, path, True)

    def _value(self, finder: Finder, value: Any, name: str = "") -> Any:
        if type(value) is str:
            if name and "\n" not in value and (kind := finder.kind_of_field(name, value)):
                return self.marks.put(kind, value)
            return mask_text(finder, self.marks, value)
        if type(value) is dict:
            return {self._value(finder, key): self._value(finder, item, key) for key, item in value.items()}
        if type(value) in (list, tuple):
            return type(value)(self._value(finder, item, name) for item in value)
        return value

    def _record(self, finder: Finder, record: Any) -> Any:
        changes = {}
        for name in TEXTS[type(record)]:
            if (value := getattr(record, name)) and (masked := self._value(finder, value)) != value:
                changes[name] = masked
        if type(record) is PullRequest:
            changes |= self._diff(finder, record)
        if finder.in_paths:
            changes |= moved_paths(record, self.path)
        return changed(record, changes) if changes else record

    def _diff(self, finder: Finder, pr: PullRequest) -> dict[str, Any]:
        if not (diff := pr.diff):
            return {}
        if finder.in_paths:
            diff = diffs.mask_paths(diff, pr.files or [file for file, _ in split_diff(diff)], self.path)
        diff = diffs.mask_lines(finder, self.marks, diff)
        return {} if diff == pr.diff else {"diff": diff}


def changed[R: Record](record: R, changes: dict[str, Any]) -> R:
    """A key that was a hash of place and text can no longer be derived, so it becomes the `local_id`."""
    if (
        isinstance(record, Comment)
        and record.local_id is None
        and changes.keys() & {"original_comment", "file_path", "followed_from"}
    ):
        changes = {**changes, "local_id": record.key or None}
    return replace(record, **changes)


def texts_of(record: Record) -> Iterator[str]:
    for name in (*TEXTS[type(record)], "diff"):
        yield from strings(getattr(record, name, None))


def strings(value: Any) -> Iterator[str]:
    if type(value) is str:
        yield value
    elif type(value) in (dict, list, tuple):
        for item in value.items() if type(value) is dict else value:
            yield from strings(item)
