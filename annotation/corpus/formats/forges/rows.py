"""One PR's review as rows of records. Saved responses and a live pull both end here."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from annotation.corpus.formats.forges import pinning
from annotation.corpus.formats.forges.model import History, Remark, Review, Revision
from annotation.corpus.formats.forges.threads import PEOPLE, Cast, Thread, plain, threads
from annotation.corpus.formats.reader import Row
from annotation.language import mark

STALE = mark("stale comments")
ORPHANS = mark("replies without their comment")
SHORTCUT = "a senior reviewer's comment, taken as a defect without labelling"


@dataclass(frozen=True)
class Choices:
    conversation: bool = True
    bots: tuple[str, ...] = ()
    seniors: tuple[str, ...] = ()


@dataclass
class Rows:
    pr: Row
    gap: str  # why the PR has no diff
    comments: list[Row] = field(default_factory=list)
    defects: list[Row] = field(default_factory=list)
    reviewers: set[str] = field(default_factory=set)  # the runs that can be charged with this PR
    left_out: Counter[str] = field(default_factory=Counter)


def rows_of(review: Review, history: History, choices: Choices, pinned: str | None = None) -> Rows:
    """`pinned` is the head that an earlier pull chose."""
    cast = Cast(review.pull.author, frozenset(map(plain, choices.bots)))
    dated = (r._replace(revision=pinning.written_on(r, review.pushes)) for r in review.remarks)
    left_out: Counter[str] = Counter()
    opened = []
    for thread in threads(dated):
        if reason := _no_review(thread.first, cast, choices):
            _count(left_out, reason, thread)
        else:
            opened.append(thread)

    head = pinned or pinning.first_reviewed([thread.first for thread in opened]) or review.pull.head
    revision = history.revision(head or "")
    rows = Rows(_pr(review, cast, head, revision), revision.gap, left_out=left_out)
    for thread in opened:
        first, place = thread.first, _place(thread.first, head, revision, history)
        has_words = bool(first.text.strip())
        if place is not None:
            rows.reviewers.add(cast.run_of(first.by))
        if place is None or not has_words:
            _count(left_out, STALE, thread)
            continue
        common = {"pr_id": review.pull.pr_id, "created_at": first.at.isoformat(), **place}
        rows.comments.append(common | _comment(thread, cast))
        if place and first.by and plain(first.by.login) in map(plain, choices.seniors):
            defect = {"defect_id": f"unlabelled-senior-{first.key}", "description": _storable(first.text)}
            rows.defects.append(common | defect | {"source": "human_review", "shortcut": SHORTCUT})
    return rows


def run_rows(pulls: Iterable[Rows]) -> list[Row]:
    reviewed: dict[str, list[str]] = {}
    for rows in pulls:
        for reviewer in sorted(rows.reviewers):
            reviewed.setdefault(reviewer, []).append(rows.pr["pr_id"])
    return [
        {"reviewer": reviewer, "kind": "human" if reviewer == PEOPLE else "live", "pr_ids": pr_ids}
        for reviewer, pr_ids in reviewed.items()
    ]


def _no_review(first: Remark, cast: Cast, choices: Choices) -> str | None:
    if first.reply:
        return ORPHANS
    if cast.is_author(first.by):
        return mark("remarks by the PR's author")
    return (
        mark("remarks in the conversation")
        if first.kind == "conversation" and not choices.conversation
        else None
    )


def _count(left_out: Counter[str], reason: str, thread: Thread) -> None:
    left_out[reason] += bool(thread.first.text.strip())
    left_out[ORPHANS] += len(thread.replies)


def _place(remark: Remark, head: str | None, revision: Revision, history: History) -> Row | None:
    """Empty for a remark on the PR as a whole, and None for a stale one."""
    if not remark.place:
        return {} if remark.revision in (None, head) else None
    spot = pinning.follow(remark.place, head, revision, history)
    if spot is None:
        return None
    lines = list(spot.line_range) if spot.line_range else None
    return {"file_path": spot.path, "line_range": lines, "side": remark.place.side}


def _comment(thread: Thread, cast: Cast) -> Row:
    first = thread.first
    row: Row = {"reviewer": cast.run_of(first.by), "local_id": first.key}
    if thread.replies:
        # An unknown field is kept and exported, and no task shows it: "good catch" would be a verdict.
        row["replies"] = [
            {"by": cast.role(reply.by), "text": _storable(reply.text), "created_at": reply.at.isoformat()}
            for reply in thread.replies
        ]
    return row | {"original_comment": _storable(first.text)}


def _pr(review: Review, cast: Cast, head: str | None, revision: Revision) -> Row:
    pull = review.pull
    accounts = [pull.author, *pull.people, *(remark.by for remark in review.remarks)]
    # Later messages would tell a model under test what the review found.
    shas = [commit.sha for commit in revision.commits]
    commits = revision.commits[: shas.index(head) + 1] if head in shas else []
    return {
        "pr_id": pull.pr_id,
        "title": _storable(pull.title),
        "description": _storable(pull.description),
        "url": pull.url,
        "outcome": pull.outcome,
        "base_sha": revision.base or pull.base,
        "head_sha": head,
        "diff": _storable(revision.diff),
        "commit_messages": [_storable(commit.message) for commit in commits],
        "participants": sorted({a.login for a in accounts if a and cast.run_of(a) == PEOPLE}),
    }


def _storable(text: str | None) -> Any:
    """Nobody can mend a NUL in what a forge sends."""
    return text and text.replace("\0", "\ufffd")
