"""GitHub's REST responses in the shared terms."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import Any

from msgspec import ValidationError, convert

from annotation.corpus.formats.diffs import diff_lines
from annotation.corpus.formats.forges import github_shapes as shapes
from annotation.corpus.formats.forges import model
from annotation.corpus.records import LineRange
from annotation.language import tr
from annotation.vocabulary import Side

MOST_FILES_COMPARED = 300
_PULL_URL = re.compile(r"/repos/([^/]+/[^/]+)/(?:pulls|issues)/(\d+)$")


def pull(item: Any) -> model.Pull:
    pr = convert(item, shapes.Pull)
    return model.Pull(
        pr_id=_pr_id(pr.url),
        title=pr.title,
        description=pr.body,
        url=pr.html_url,
        outcome="merged" if pr.merged_at else "rejected" if pr.state == "closed" else "open",
        author=_account(pr.user),
        people=list(map(_account, [pr.merged_by, *(pr.assignees or ()), *(pr.requested_reviewers or ())])),
        base=pr.base.sha,
        head=pr.head.sha,
        updated_at=pr.updated_at,
        closed_at=pr.merged_at or pr.closed_at,
        files=pr.changed_files,
        changed_lines=None if pr.additions is None else pr.additions + pr.deletions,
    )


def inline(item: Any) -> model.Remark:
    c = convert(item, shapes.Inline)
    head, thread = c.original_commit_id, str(c.in_reply_to_id or c.id)
    place = model.Place(head, c.path, *_lines(c))
    said = _account(c.user), c.body or "", c.created_at
    return model.Remark(str(c.id), "inline", *said, head, place, thread, bool(c.in_reply_to_id))


def reviews(item: Any) -> Iterator[model.Remark]:
    """None for a pending review, which only its writer can see."""
    r = convert(item, shapes.Review)
    if r.submitted_at:
        said = _account(r.user), r.body or "", r.submitted_at
        yield model.Remark(f"review-{r.id}", "review", *said, r.commit_id)


def note(item: Any) -> model.Remark:
    n = convert(item, shapes.Note)
    return model.Remark(f"note-{n.id}", "conversation", _account(n.user), n.body or "", n.created_at)


def change(item: Any) -> model.Change:
    f = convert(item, shapes.File)
    old = None if f.status in ("added", "copied") else f.previous_filename or f.filename
    # A binary file looks just like one that fell past the limit of its page.
    withheld = not f.patch and (f.changes > 0 or f.status != "renamed")
    return model.Change(old, None if f.status == "removed" else f.filename, f.patch or "", withheld)


def commit(item: Any) -> model.Commit:
    c = convert(item, shapes.Commit)
    return model.Commit(c.sha, c.commit.message)


def pushes(item: Any) -> Iterator[model.Push]:
    """GitHub does not say when a commit was pushed, so its date stands in."""
    c = convert(item, shapes.Commit)
    if c.commit.committer:
        yield model.Push(c.commit.committer.date, c.sha)


def comparison(item: Any) -> model.Comparison:
    c = convert(item, shapes.Comparison)
    commits, base = [model.Commit(each.sha, each.commit.message) for each in c.commits], c.merge_base_commit
    changes, cut = list(map(change, c.files)), len(c.files) >= MOST_FILES_COMPARED
    return model.Comparison(base.sha, commits[-1].sha if commits else base.sha, changes, cut, commits)


def pieces(item: dict[str, Any]) -> Iterator[model.Piece]:
    """One object of a saved response, known by its fields."""
    if "head" in item:
        found = pull(item)
        yield found.pr_id, found
    elif "pull_request_url" in item:
        remarks = reviews(item) if "state" in item else [inline(item)]
        yield from ((_pr_id(item["pull_request_url"]), remark) for remark in remarks)
    elif "issue_url" in item:
        yield _pr_id(item["issue_url"]), note(item)
    elif "filename" in item:
        yield "", change(item)
    elif "merge_base_commit" in item:
        yield "", comparison(item)
    elif "commit" in item:
        yield "", commit(item)
        yield from (("", push) for push in pushes(item))
    else:
        raise ValidationError(tr("it is no pull request, comment, review, file, commit or comparison"))


def _pr_id(url: Any) -> str:
    if not (match := _PULL_URL.search(str(url))):
        raise ValidationError(tr("its URL does not end in /repos/OWNER/NAME/pulls/NUMBER"))
    return f"{match[1]}/{match[2]}"


def _account(user: shapes.User | None) -> model.Account | None:
    return model.Account(user.id, user.login, user.type == "Bot") if user else None


def _lines(c: shapes.Inline) -> tuple[LineRange | None, Side]:
    if c.subject_type == "file":
        return None, "new"
    # The hunk ends on the commented line, which is all that the oldest comments say of it.
    rows = diff_lines(c.diff_hunk)
    on_old = c.side == "LEFT" if c.side else bool(rows) and rows[-1].kind == "removed"
    numbers = [row.old if on_old else row.new for row in rows]
    first, last = c.original_start_line, c.original_line or (numbers[-1] if rows else None)
    if first and c.start_side not in (None, c.side):  # it starts on the other side, in that side's numbers
        later = dropwhile(
            lambda pair: (pair[0].new if on_old else pair[0].old) != first, zip(rows, numbers, strict=True)
        )
        first = next((number for _, number in later if number), None)
    return (min(first or last, last), last) if last else None, "old" if on_old else "new"
