"""A forge's list of files as a unified diff: a whole one, or none."""

import json
from collections.abc import Callable

from annotation.corpus.formats.diffs import split_diff
from annotation.corpus.formats.forges.model import Change, Commit, Comparison, Pull, Revision
from annotation.language import tr

MOST_REBUILT = 200  # files; each takes two requests

Rebuild = Callable[[Change], str | None]


def at_head(pull: Pull, changes: list[Change], commits: list[Commit], base: str | None) -> Comparison:
    """The files of the PR's last revision, checked against the totals that the PR states."""
    lines = sum(change.hunks.count("\n+") + change.hunks.count("\n-") for change in changes)
    if lines == pull.changed_lines:  # so the files without lines are binary or empty
        changes = [change._replace(withheld=False) for change in changes]
    elif pull.changed_lines:  # even what looks like a pure rename may have lost its lines
        changes = [change._replace(withheld=not change.hunks) for change in changes]
    return Comparison(base, pull.head or "", changes, len(changes) < (pull.files or 0), commits)


def assemble(files: Comparison, rebuild: Rebuild = lambda change: None) -> Revision:
    """A part of a diff would pass for the whole, and a reviewer be charged with what it was never shown."""

    def lacking(gap: str) -> Revision:
        return Revision(files.base, None, gap, files.commits)

    if files.cut:
        return lacking(tr("only {n:,} of its files are listed", n=len(files.changes)))
    if (withheld := sum(change.withheld for change in files.changes)) > MOST_REBUILT:
        return lacking(tr("the lines of {withheld:,} files are withheld", withheld=withheld))
    parts = []
    for change in files.changes:
        hunks = rebuild(change) if change.withheld else change.hunks
        if hunks is None:
            path = "".join(filter(str.isprintable, change.new or change.old or ""))
            return lacking(tr("the lines of {new} are withheld", new=path))
        parts.append(patch(change._replace(hunks=hunks)))
    return (
        Revision(files.base, "".join(parts), "", files.commits)
        if parts
        else lacking(tr("it changes no file"))
    )


def whole(files: int | None, revision: Revision) -> Revision:
    """A diff that came as text, unless it has fewer files than the forge counts."""
    found = len(split_diff(revision.diff or ""))
    if found and found >= (files or 0):
        return revision
    return revision._replace(diff=None, gap=tr("only {found:,} of its files are in the text", found=found))


def patch(change: Change) -> str:
    old, new = change.old or change.new or "", change.new or change.old or ""
    lines = [f"diff --git {_quoted('a/' + old)} {_quoted('b/' + new)}"]
    if old != new:
        lines += [f"rename from {_quoted(old)}", f"rename to {_quoted(new)}"]
    elif change.old != change.new:
        lines.append(f"{'new' if change.new else 'deleted'} file mode 100644")
    if change.hunks.startswith("@@"):
        lines.append(f"--- {_quoted('a/' + old) if change.old else '/dev/null'}")
        lines.append(f"+++ {_quoted('b/' + new) if change.new else '/dev/null'}")
    if change.hunks:
        lines.append(change.hunks.removesuffix("\n"))
    return "\n".join(lines) + "\n"


def _quoted(path: str) -> str:
    """JSON escapes quotes, tabs and line feeds as git does."""
    quoted = json.dumps(path, ensure_ascii=False)
    return path if quoted[1:-1] == path else quoted
