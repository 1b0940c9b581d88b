"""Rules come and go, and in any order. A record that is stored already keeps the masks that it has."""

from collections.abc import Hashable
from typing import Any

from annotation.corpus.records import Comment, Defect, PullRequest, Record
from annotation.corpus.redaction.masking.keys import hidden_key
from annotation.corpus.redaction.masking.masker import TEXTS, changed
from annotation.corpus.redaction.masking.paths import moved_paths
from annotation.corpus.redaction.masking.placeholders import OPEN, Placeholders


def as_stored(
    stored: list[Record], raw: list[Record], masked: list[Record], marks: Placeholders
) -> list[Record]:
    """`masked`, with the stored text and path wherever that is the `raw` one under other masks."""
    twins = {_identity(record, marks): record for record in stored}
    paths: set[str] = set()

    def note(path: str) -> str:
        paths.add(path)
        return path

    for record in stored:
        moved_paths(record, note)
    hidden = sorted(path for path in paths if OPEN in path)

    def chosen(old: Any, given: Any, new: Any) -> Any:
        if old == new or (type(old) is not type(given)):
            return new
        if type(old) is str:
            return old if OPEN in old and marks.stands_for(old, given) else new
        if type(old) is dict and len(given) == len(new):
            pairs = zip(given.values(), new.items(), strict=True)
            return {key: chosen(old.get(key), value, item) for value, (key, item) in pairs}
        if type(old) in (list, tuple) and len(old) == len(given):
            return type(old)(map(chosen, old, given, new, strict=True))
        return new

    def spelled(given: Record, new: Record) -> Record:
        changes = {}
        if twin := twins.get(_identity(given, marks)):
            for name in (*TEXTS[type(given)], "diff", "followed_from"):
                old, first, value = (getattr(record, name, None) for record in (twin, given, new))
                if (choice := chosen(old, first, value)) != value:
                    changes[name] = choice
        if (
            hidden
            and (path := getattr(given, "file_path", None))
            and getattr(new, "file_path", "") not in paths
        ):
            known = next((known for known in hidden if marks.stands_for(known, path)), None)
            changes |= {"file_path": known} if known else {}
        return changed(new, changes) if changes else new

    return list(map(spelled, raw, masked, strict=True))


def _identity(record: Record, marks: Placeholders) -> Hashable:
    if isinstance(record, Comment):
        return record.reviewer, hidden_key(record.key, marks)
    return record.defect_id if isinstance(record, Defect) else PullRequest
