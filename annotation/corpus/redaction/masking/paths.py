"""Every path in a record. They all change alike, so that comments stay on their lines."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from annotation.corpus.records import FileEdits, PullRequest, Record


def moved_paths(record: Record, move: Callable[[str], str]) -> dict[str, Any]:
    """The fields that change, apart from a diff's text."""
    fields: dict[str, Any] = {}
    if path := getattr(record, "file_path", None):
        fields["file_path"] = move(path)
    if (origin := getattr(record, "followed_from", None)) and origin.get("file_path"):
        fields["followed_from"] = origin | {"file_path": move(origin["file_path"])}
    if isinstance(record, PullRequest):
        fields["files"] = tuple(
            replace(f, path=move(f.path), old_path=move(f.old_path)) for f in record.files
        )
        drift: dict[str, Any] = record.drift or {}
        fields["drift"] = record.drift and {
            commit: {side: type(files)(_edits(file, move) for file in files) for side, files in sides.items()}
            for commit, sides in drift.items()
        }
    return {name: value for name, value in fields.items() if value != getattr(record, name)}


def _edits(file: Any, move: Callable[[str], str]) -> Any:
    """From the database it comes as a list."""
    before, after, *rest = file
    moved: list[Any] = [before and move(before), after and move(after), *rest]
    return moved if type(file) is list else FileEdits(*moved)
