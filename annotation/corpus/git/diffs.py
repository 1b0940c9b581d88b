"""Takes the diffs that PR records lack from a clone."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from annotation.corpus.formats.diffs import split_diff
from annotation.corpus.formats.limits import MAX_DIFF
from annotation.corpus.formats.values import expected
from annotation.corpus.git.clone import Clone, is_hash
from annotation.corpus.records import BadInput, PullRequest
from annotation.language import tr


class DiffCounts(NamedTuple):
    filled: int
    lacking: int  # the clone lacks one of their commits, or the history that joins them


def fill_diffs(prs: Iterable[PullRequest], repo: Path) -> DiffCounts:
    """Set `diff` and `files` on the PRs that name both their commits and have no diff."""
    wanted = [pr for pr in prs if pr.base_sha and pr.head_sha and not pr.diff]
    _check_commits(wanted)
    clone = Clone(repo)
    filled = sum(fill_diff(pr, clone) for pr in wanted)
    return DiffCounts(filled, len(wanted) - filled)


def fill_diff(pr: PullRequest, clone: Clone) -> bool:
    """Returns whether the clone has what it takes."""
    # The base branch has usually moved on, and a diff straight from it would undo all that came since.
    if not (fork := clone.fork(pr.base_sha, pr.head_sha)):
        return False
    diff = clone.diff(fork, str(pr.head_sha))
    if len(diff) > MAX_DIFF:
        too_long = tr("is longer than the limit of {most:,} characters", most=MAX_DIFF)
        raise BadInput([pr.problem("diff", too_long)])
    pr.diff, pr.files = diff, tuple(file for file, _ in split_diff(diff))
    return True


def _check_commits(prs: list[PullRequest]) -> None:
    problems = [
        pr.problem(field, str(expected(tr("a commit hash of 4 to 64 hexadecimal digits"), sha)))
        for pr in prs
        for field, sha in (("base_sha", pr.base_sha), ("head_sha", pr.head_sha))
        if not is_hash(sha)
    ]
    if problems:
        raise BadInput(problems)
