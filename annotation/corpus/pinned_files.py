"""A changed file as it is at its PR's pinned revision, from a clone that the operator lists.

It is masked each time it is read and never stored, so a new redaction rule has no copy to sweep.
"""

from collections.abc import Iterator
from pathlib import Path

from django.conf import settings

from annotation.corpus import records
from annotation.corpus.formats.diffs import diff_lines
from annotation.corpus.git import Clone, is_hash
from annotation.corpus.models import DiffFile, PullRequest
from annotation.corpus.redaction.policy import known_values, masker_of

MOST_BYTES = 1_000_000
_MASKED = "‹"


def may_have_files(pull: PullRequest) -> bool:
    """Runs no git, so the labelling cycle can afford it."""
    return bool(settings.CLONES) and is_hash(pull.head_sha)


def pinned_lines(file: DiffFile) -> list[str] | None:
    """None unless a clone has the file, and it is the file that the stored diff leads to."""
    if not may_have_files(file.pull):
        return None
    text = next(_texts(str(file.pull.head_sha), file.path), None)
    if not text or "\0" in text:
        return None
    lines = _masked(file.pull, text.removesuffix("\n").split("\n"))
    changed = [(row.new, row.text) for row in diff_lines(file.patch) if row.new is not None]
    if changed and all(0 < new <= len(lines) and _same(lines[new - 1], text) for new, text in changed):
        return lines
    return None


def _same(line: str, in_diff: str) -> bool:
    # A whole file may give a secret away that its diff alone did not.
    return line.rstrip() == in_diff.rstrip() or _MASKED in line or _MASKED in in_diff


def _texts(sha: str, path: str) -> Iterator[str]:
    for name in settings.CLONES:
        try:
            clone = Clone(Path(name).expanduser())
            if not (commit := clone.find(sha)):
                continue
            match clone.run("ls-tree", "--long", "--full-tree", "-z", commit, "--", path).split(maxsplit=4):
                case [_, "blob", blob, size, named] if named == f"{path}\0" and size.isdecimal():
                    if int(size) <= MOST_BYTES:
                        yield clone.run("cat-file", "blob", blob)
        except records.BadInput:
            continue  # the Clone page tells a lead what is wrong with it


def _masked(pull: PullRequest, lines: list[str]) -> list[str]:
    """As a diff of the whole file: it keeps its lines, and a key is seen whole however little is shown."""
    diff = f"@@ -1,{len(lines)} +1,{len(lines)} @@\n" + "".join(f" {line}\n" for line in lines)
    known = known_values(pull.project, [pull.pr_id]).get(pull.pr_id, set())
    [masked] = masker_of(pull.project).pull([records.PullRequest(pr_id=pull.pr_id, diff=diff)], known)
    assert isinstance(masked, records.PullRequest)
    return [row.text for row in diff_lines(masked.diff or "")[1:]]
