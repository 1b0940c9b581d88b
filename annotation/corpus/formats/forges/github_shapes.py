"""The fields that are read of GitHub's REST responses."""

from typing import Any

from msgspec import Struct

from annotation.corpus.formats.forges.model import Moment


class User(Struct):
    id: int
    login: str
    type: str = "User"


class Ref(Struct):
    sha: str


class Pull(Struct):
    url: str
    state: str
    base: Ref
    head: Ref
    title: str | None = None
    body: str | None = None
    html_url: str | None = None
    user: User | None = None
    merged_by: User | None = None
    assignees: list[User | None] | None = None
    requested_reviewers: list[User | None] | None = None
    updated_at: Moment | None = None
    closed_at: Moment | None = None
    merged_at: Moment | None = None
    changed_files: int | None = None
    additions: int | None = None
    deletions: int = 0


class Said(Struct, kw_only=True):
    id: int
    body: str | None = None
    user: User | None = None


class Review(Said, kw_only=True):
    commit_id: str | None = None
    submitted_at: Moment | None = None


class Note(Said, kw_only=True):
    created_at: Moment


class Inline(Note, kw_only=True):
    """`line` and `commit_id` move with later pushes, and not in step, so only the original place is read."""

    path: str
    original_commit_id: str
    diff_hunk: str = ""
    original_line: int | None = None
    original_start_line: int | None = None
    side: str | None = None
    start_side: str | None = None
    subject_type: str | None = None
    in_reply_to_id: int | None = None


class File(Struct):
    filename: str
    status: str
    changes: int = 0
    patch: str | None = None
    previous_filename: str | None = None


class Stamp(Struct):
    date: Moment


class Message(Struct):
    message: str
    committer: Stamp | None = None


class Commit(Ref):
    commit: Message


class Comparison(Struct):
    merge_base_commit: Ref
    commits: list[Commit]
    files: list[Any] = []
