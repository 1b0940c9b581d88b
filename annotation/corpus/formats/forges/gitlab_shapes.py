"""The fields that are read of GitLab's REST responses."""

from typing import Any

from msgspec import Struct

from annotation.corpus.formats.forges.model import Moment


class User(Struct):
    id: int
    username: str
    bot: bool = False


class Refs(Struct):
    base_sha: str | None = None
    head_sha: str | None = None


class MergeRequest(Struct):
    web_url: str
    state: str
    title: str | None = None
    description: str | None = None
    author: User | None = None
    merged_by: User | None = None
    assignees: list[User] | None = None
    reviewers: list[User] | None = None
    sha: str | None = None
    diff_refs: Refs | None = None
    changes_count: str | None = None
    updated_at: Moment | None = None
    merged_at: Moment | None = None
    closed_at: Moment | None = None


class Line(Struct):
    old_line: int | None = None
    new_line: int | None = None


class Range(Struct):
    start: Line
    end: Line


class Position(Line):
    base_sha: str | None = None
    head_sha: str | None = None
    old_path: str | None = None
    new_path: str | None = None
    line_range: Range | None = None


class Note(Struct):
    id: int
    created_at: Moment
    body: str | None = None
    author: User | None = None
    system: bool = False
    position: Position | None = None


class Discussion(Struct):
    id: str
    notes: list[dict[str, Any]]


class File(Struct):
    old_path: str
    new_path: str
    diff: str | None = None
    a_mode: str | None = None
    b_mode: str | None = None
    new_file: bool = False
    deleted_file: bool = False
    collapsed: bool | None = None
    too_large: bool | None = None


class Commit(Struct):
    id: str
    message: str


class Version(Struct):
    id: int
    head_commit_sha: str
    created_at: Moment
    base_commit_sha: str | None = None
    state: str | None = None
    real_size: str | None = None
    commits: list[Any] = []
    diffs: list[Any] = []
