"""A pull request and its review, in terms that GitHub and GitLab share."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal, NamedTuple, Protocol

from msgspec import Meta

from annotation.corpus.drift import Drift
from annotation.corpus.records import LineRange
from annotation.vocabulary import Outcome, Side

Moment = Annotated[datetime, Meta(tz=True)]


class Account(NamedTuple):
    id: int
    login: str
    bot: bool


class Place(NamedTuple):
    """Lines as they are numbered in the PR's diff at `head`."""

    head: str
    path: str
    lines: LineRange | None
    side: Side
    base: str | None = None


class Remark(NamedTuple):
    """Anything said on a PR. A review without words still tells who looked at which revision."""

    key: str
    kind: Literal["inline", "review", "conversation"]
    by: Account | None  # None: the account was deleted
    text: str
    at: datetime
    revision: str | None = None  # the head that it was written on, where the forge says so
    place: Place | None = None
    thread: str | None = None
    reply: bool = False


class Commit(NamedTuple):
    sha: str
    message: str


class Push(NamedTuple):
    at: datetime
    head: str


class Change(NamedTuple):
    """One file of a diff. An added or deleted file lacks one path."""

    old: str | None
    new: str | None
    hunks: str
    withheld: bool = False  # the forge left its lines out, or may have


class Comparison(NamedTuple):
    """A diff as a list of files, from a merge base to a head."""

    base: str | None
    head: str
    changes: list[Change]
    cut: bool  # the list of files is not whole
    commits: list[Commit]


@dataclass
class Pull:
    pr_id: str
    title: str | None = None
    description: str | None = None
    url: str | None = None
    outcome: Outcome | None = None
    author: Account | None = None
    people: list[Account | None] = field(default_factory=list)  # assignees and the like
    base: str | None = None
    head: str | None = None
    updated_at: datetime | None = None
    closed_at: datetime | None = None
    files: int | None = None  # how many files the diff at `head` has
    changed_lines: int | None = None


@dataclass
class Review:
    pull: Pull
    remarks: list[Remark]
    pushes: list[Push]


class Revision(NamedTuple):
    base: str | None
    diff: str | None
    gap: str  # why there is no diff
    commits: list[Commit]


class History(Protocol):
    """What is known of a PR's revisions: all that the forge has, or what was saved."""

    def revision(self, head: str) -> Revision: ...

    def merge_base(self, head: str) -> str | None: ...

    def drift(self, path: str, start: str, end: str) -> Drift | None:
        """How this file differs between two commits, if that can be told."""


# A part of a saved response, with its `pr_id`; or with only how that ends, as "/7"; or with "".
Piece = tuple[str, Pull | Remark | Commit | Push | Change | Comparison]
