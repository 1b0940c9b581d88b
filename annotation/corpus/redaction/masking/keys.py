"""A derived key is a plain hash of a comment's raw text, against which guesses at a value could be tried."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from annotation.corpus.records import Comment, Record
from annotation.corpus.redaction.masking.placeholders import OPEN, Placeholders

_DERIVED = re.compile(r"#[0-9a-f]{20}-\d+")


def hidden_key(key: str, marks: Placeholders) -> str:
    """One that only the project can derive. A key that somebody chose, or that is hidden already, stays."""
    return f"masked-{marks.digest(key)}" if _DERIVED.fullmatch(key) else key


def hide_keys(records: list[Record], marks: Placeholders, stored: Iterable[Record] = ()) -> list[Record]:
    """One PR's masked records. A comment among those `stored` keeps its key, whichever form that has."""
    exposed = (c for c in records if isinstance(c, Comment) and _key_exposes(c))
    keys = {(c.reviewer, hidden := hidden_key(c.key, marks)): hidden for c in exposed}
    keys |= {(c.reviewer, hidden_key(c.key, marks)): c.key for c in stored if isinstance(c, Comment)}

    def chosen(reviewer: str, key: str) -> str:
        return keys.get((reviewer, hidden_key(key, marks)), key)

    def renamed(comment: Comment) -> Comment:
        if (key := chosen(comment.reviewer, comment.key)) != comment.key:
            comment = replace(comment, key=key, local_id=key)
        if (earlier := comment.duplicate_of) and (key := chosen(**earlier)) != earlier["key"]:
            comment = replace(comment, duplicate_of=earlier | {"key": key})
        return comment

    return [renamed(each) if isinstance(each, Comment) else each for each in records] if keys else records


def _key_exposes(comment: Comment) -> bool:
    """Masking makes a derived key the `local_id`, so a comment without one is as it was read."""
    if comment.local_id is None or not _DERIVED.fullmatch(comment.key):
        return False
    hashed = (comment.original_comment, comment.file_path, (comment.followed_from or {}).get("file_path"))
    return any(OPEN in text for text in hashed if text)
