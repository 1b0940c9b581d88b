"""GitLab's REST responses in the shared terms."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import ValidationError, convert

from annotation.corpus.formats.forges import gitlab_shapes as shapes
from annotation.corpus.formats.forges import model
from annotation.language import tr
from annotation.vocabulary import Outcome

_WEB_URL = re.compile(r"https?://[^/]+/(.+?)(?:/-)?/merge_requests/(\d+)")
# A note does not say whether a bot wrote it. These are the names of tokens, service accounts and Duo.
_BOT = re.compile(r"(project|group)_\d+_bot.*|service_account_.*|GitLabDuo|.*[-_]bot", re.IGNORECASE)
_OUTCOMES: dict[str, Outcome] = {"merged": "merged", "closed": "rejected"}
_VERDICTS = ("approved this merge request", "requested changes")


def pull(item: Any) -> model.Pull:
    mr = convert(item, shapes.MergeRequest)
    if not (match := _WEB_URL.fullmatch(mr.web_url)):
        raise ValidationError(tr("its web_url does not end in /merge_requests/NUMBER"))
    refs = mr.diff_refs or shapes.Refs()
    return model.Pull(
        pr_id=f"{match[1]}/{match[2]}",
        title=mr.title,
        description=mr.description,
        url=mr.web_url,
        outcome=_OUTCOMES.get(mr.state, "open"),
        author=_account(mr.author),
        people=list(map(_account, [mr.merged_by, *(mr.assignees or ()), *(mr.reviewers or ())])),
        base=refs.base_sha,
        head=refs.head_sha or mr.sha,
        updated_at=mr.updated_at,
        closed_at=mr.merged_at or mr.closed_at or mr.updated_at,
        files=_at_least(mr.changes_count),
    )


def discussion(item: Any) -> Iterator[model.Remark]:
    found = convert(item, shapes.Discussion)
    for each in found.notes:
        yield from notes(each, found.id)


def notes(item: Any, thread: str | None = None) -> Iterator[model.Remark]:
    """None for a system note, unless it tells of a review."""
    n = convert(item, shapes.Note)
    by, text = _account(n.author), n.body or ""
    if n.system:
        if text in _VERDICTS:
            yield model.Remark(f"review-{n.id}", "review", by, "", n.created_at)
    elif n.position and (place := _place(n.position)):
        # Outside its discussion, a reply is known only by repeating the position.
        yield model.Remark(str(n.id), "inline", by, text, n.created_at, None, place, f"{thread} {place}")
    else:
        yield model.Remark(f"note-{n.id}", "conversation", by, text, n.created_at, thread=thread)


def change(item: Any) -> model.Change:
    f = convert(item, shapes.File)
    old, new = None if f.new_file else f.old_path, None if f.deleted_file else f.new_path
    hunks = re.sub(r"\A--- .*\n\+\+\+ .*\n", "", f.diff or "")
    explained = bool(old and new) and (old != new or f.a_mode != f.b_mode)
    # Older servers withhold a file's lines without saying so.
    withheld = f.collapsed or f.too_large or (f.collapsed is None and not explained)
    return model.Change(old, new, hunks, not hunks and bool(withheld))


def commit(item: Any) -> model.Commit:
    c = convert(item, shapes.Commit)
    return model.Commit(c.id, c.message)


def push(item: Any) -> model.Push:
    v = convert(item, shapes.Version)
    return model.Push(v.created_at, v.head_commit_sha)


def comparison(item: Any) -> model.Comparison:
    v = convert(item, shapes.Version)
    cut = v.state == "overflow" or len(v.diffs) < (_at_least(v.real_size) or 0)
    changes, commits = list(map(change, v.diffs)), list(map(commit, reversed(v.commits)))
    return model.Comparison(v.base_commit_sha, v.head_commit_sha, changes, cut, commits)


def pieces(item: dict[str, Any]) -> Iterator[model.Piece]:
    """One object of a saved response, known by its fields."""
    if "iid" in item:
        found = pull(item)
        changes = list(map(change, convert(item.get("changes", []), list[Any])))
        if item.get("overflow"):
            found.files = max(found.files or 0, len(changes) + 1)
        yield found.pr_id, found
        yield from ((found.pr_id, each) for each in changes)
    elif "notes" in item:
        yield from ((_ending(item["notes"][0]), remark) for remark in discussion(item))
    elif "noteable_type" in item:
        yield from ((_ending(item), remark) for remark in notes(item))
    elif "new_path" in item:
        yield "", change(item)
    elif "head_commit_sha" in item:
        yield "", push(item)
        if "diffs" in item:
            yield "", comparison(item)
    elif "short_id" in item:
        yield "", commit(item)
    else:
        raise ValidationError(tr("it is no merge request, discussion, note, diff, version or commit"))


def _ending(note: dict[str, Any]) -> str:
    return f"/{number}" if (number := note.get("noteable_iid")) else ""


def _at_least(count: str | None) -> int | None:
    """Past its limit, GitLab counts files as "1000+"."""
    match = re.fullmatch(r"(\d{1,9})(\+?)", count or "")
    return int(match[1]) + len(match[2]) if match else None


def _account(user: shapes.User | None) -> model.Account | None:
    if user is None:
        return None
    return model.Account(user.id, user.username, user.bot or bool(_BOT.fullmatch(user.username)))


def _place(at: shapes.Position) -> model.Place | None:
    if not ((path := at.new_path or at.old_path) and at.head_sha):
        return None
    start, end = (at.line_range.start, at.line_range.end) if at.line_range else (at, at)
    on_old = bool(end.old_line and not end.new_line)
    first, last = (start.old_line, end.old_line) if on_old else (start.new_line, end.new_line)
    lines = (min(first or last, last), last) if last else None
    return model.Place(at.head_sha, path, lines, "old" if on_old else "new", at.base_sha)
