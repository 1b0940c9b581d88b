"""The four records that files, the database and scoring exchange.

A record holds clean values: the readers in `formats` normalise and check what people wrote.
`extra` keeps a row's unknown fields, and `origin` says where it was read, for error messages.
"""

from datetime import datetime
from typing import Any, Literal, NamedTuple, TypedDict

from msgspec import Struct, field

from annotation.language import tr, trc
from annotation.vocabulary import FixSize, Label, Method, Outcome, RunKind, Severity, Side, Source

LineRange = tuple[int, int]
LinkState = Literal["proposed", "confirmed"]


class Origin(NamedTuple):
    file: str
    row: int


class Problem(NamedTuple):
    """One thing wrong with the input. `row` and `field` are empty where the whole file is at fault."""

    file: str
    row: int | None
    field: str
    message: str

    def __str__(self) -> str:
        place = [self.file, tr("row {row}", row=self.row) if self.row else "", self.field]
        where = trc("between parts of a place", ", ").join(filter(None, place))
        return trc("problem", "{where}: {message}", where=where, message=self.message)


class BadInput(Exception):
    """Everything that is wrong with the input, so that it can be mended in one go."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class Hunk(NamedTuple):
    old_start: int
    old_count: int
    new_start: int
    new_count: int


class ChangedFile(Struct, frozen=True):
    """What a diff does to one file, without the lines themselves."""

    path: str
    old_path: str  # differs from `path` only for a rename
    added: int
    removed: int
    hunks: tuple[Hunk, ...] = ()


class Edit(NamedTuple):
    """From line `start` on, `removed` lines gave way to `added` ones. An insertion comes before that line."""

    start: int
    removed: int
    added: int


class FileEdits(NamedTuple):
    """Enough of a change to follow lines through it. An added or deleted file lacks one path."""

    before: str | None
    after: str | None
    edits: tuple[Edit, ...] = ()


class Revision(TypedDict):
    """How a commit that a run reviewed differs from its PR's pinned one. It holds no code."""

    head: tuple[FileEdits, ...]  # from the pinned commit to that one
    base: tuple[FileEdits, ...]  # between their merge bases, which are the old sides
    own: tuple[FileEdits, ...]  # the pinned diff, which ties its old side to its new one


class Record(Struct, kw_only=True, gc=False):
    extra: dict[str, Any] = field(default_factory=dict)
    origin: Origin | None = None

    def problem(self, field_name: str, message: str) -> Problem:
        """At the row where it was read. One that no file brought is named by its PR, if it has one."""
        file, row = self.origin or (getattr(self, "pr_id", "input"), None)
        return Problem(file, row, field_name, message)


class PullRequest(Record, kw_only=True, gc=False):
    pr_id: str
    title: str | None = None
    description: str | None = None
    diff: str | None = None
    repository: str | None = None
    url: str | None = None
    outcome: Outcome | None = None
    base_sha: str | None = None
    head_sha: str | None = None
    commit_messages: tuple[str, ...] | None = None
    risk_tolerance: FixSize | None = None
    retired: str | None = None  # why new releases leave it out
    introduced_by: str | None = None  # the run that brought it, with which it enters a project's gold set
    participants: tuple[str, ...] = ()  # user names for redaction to mask, never stored or written
    drift: dict[str, Revision] | None = None  # by commit, as a run's `commits` spells it
    # Derived from `diff` and never written. Scoring reads this alone, so it needs no diff in memory.
    files: tuple[ChangedFile, ...] = ()

    @property
    def repository_name(self) -> str:
        return self.repository or self.pr_id.rpartition("/")[0]


class Comment(Record, kw_only=True, gc=False):
    pr_id: str
    reviewer: str
    original_comment: str
    # The identity within (reviewer, pr_id), derived and never written: `local_id` as text, else
    # "#" with a hash of place and text and the number of the repeat.
    key: str = ""
    local_id: int | str | None = None
    file_path: str | None = None
    line_range: LineRange | None = None
    side: Side = "new"
    # The `file_path` and `line_range` that it had on another revision. Its own are then the pinned ones.
    followed_from: dict[str, Any] | None = None
    created_at: datetime | None = None
    reviewer_severity: Severity | None = None
    reviewer_category: str | None = None
    # What people decided. Without a label, the rest of this group is empty.
    label: Label | None = None
    severity: Severity | None = None
    fix_size: FixSize | None = None
    category: str | None = None
    defect_id: str | None = None
    # With a state, `defect_id` stands even where it is empty: such a hint belongs to no defect.
    # "proposed" is a proposal that was kept but that nobody has confirmed.
    link_state: LinkState | None = None
    vague: bool = False
    duplicate_of: dict[str, str] | None = None  # the earlier comment's `reviewer` and `key`
    # Why this message is no finding at all. It then counts nowhere.
    excluded: str | None = None


class Defect(Record, kw_only=True, gc=False):
    pr_id: str
    defect_id: str
    description: str = ""  # only one that is `from_comments` may lack it
    file_path: str | None = None
    line_range: LineRange | None = None
    side: Side = "new"
    severity: Severity | None = None
    fix_size: FixSize | None = None
    category: str | None = None
    source: Source = "human_review"
    created_at: datetime | None = None
    reproduction: str | None = None  # a defect that has one is verified
    method: Method | None = None
    withdrawn: str | None = None  # why no failure could be observed; its P comments then count as H
    # It only annotates a defect known through P comments, which give it whatever it does not state.
    from_comments: bool = False
    merged_into: str | None = None  # it is no defect of its own, and its id stands for that one


class Run(Record, kw_only=True, gc=False):
    reviewer: str
    kind: RunKind | None = None  # None: not stated, which means replay
    pr_ids: tuple[str, ...] | None = None  # None: it reviewed every PR
    commits: dict[str, str] | None = None
    admitted: bool | None = None  # a full export says whether the run is in the gold set


class Dataset(Struct, kw_only=True):
    """Records that belong together. A comment may name a PR or a run that has no record of its own."""

    prs: list[PullRequest] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    defects: list[Defect] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the user: what was left out, and whom to credit
    loose_paths: set[str] = field(default_factory=set)  # input files whose authors may shorten a path
