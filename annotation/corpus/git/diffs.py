"""Takes the diffs that PR records lack from a clone."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from annotation.corpus.formats.diffs import split_diff
from annotation.corpus.formats.limits import MAX_DIFF
from annotation.corpus.formats.values import expected
from annotation.corpus.git.clone import Clone, is_hash
from annotation.corpus.records import BadInput, Problem, PullRequest
from annotation.language import tr


class DiffCounts(NamedTuple):
    filled: int
    lacking: int  # the clone lacks one of their commits, or the history that joins them


def fill_diffs(prs: Iterable[PullRequest], repo: Path) -> DiffCounts:
    """Set `diff` and `files` on the PRs that name both their commits and have no diff."""
    wanted = [pr for pr in prs if pr.base_sha and pr.head_sha and not pr.diff]
    _check_commits(wanted)
    clone, filled = Clone(repo), 0
    for pr in wanted:
        # The base branch has usually moved on, and a diff straight from it would undo all that came since.
        if fork := clone.fork(pr.base_sha, pr.head_sha):
            diff = clone.diff(fork, str(pr.head_sha))
            if len(diff) > MAX_DIFF:
                raise BadInput(
                    [
                        problem(
                            pr, "diff", tr("is longer than the limit of {most:,} characters", most=MAX_DIFF)
                        )
                    ]
                )
            pr.diff, pr.files = diff, tuple(file for file, _ in split_diff(diff))
            filled += 1
    return DiffCounts(filled, len(wanted) - filled)


def problem(pr: PullRequest, field: str, message: str) -> Problem:
    file, row = pr.origin or (pr.pr_id, None)
    return Problem(file, row, field, message)


def _check_commits(prs: list[PullRequest]) -> None:
    problems = [
        problem(pr, field, str(expected(tr("a commit hash of 4 to 64 hexadecimal digits"), sha)))
        for pr in prs
        for field, sha in (("base_sha", pr.base_sha), ("head_sha", pr.head_sha))
        if not is_hash(sha)
    ]
    if problems:
        raise BadInput(problems)
