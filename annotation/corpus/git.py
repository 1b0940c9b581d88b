"""Takes the diffs that PR records lack from a local clone."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from annotation.corpus.formats.diffs import split_diff
from annotation.corpus.formats.files import refusal
from annotation.corpus.formats.limits import MAX_DIFF
from annotation.corpus.formats.values import expected
from annotation.corpus.records import BadInput, Problem, PullRequest

if TYPE_CHECKING:
    from git import Git

_SHA = re.compile(r"[0-9a-fA-F]{4,64}")
# `diff-tree` ignores the settings that dress up `git diff`, apart from these. The user's configuration
# cannot simply be switched off, because it is where `safe.directory` is granted.
_SETTINGS = [
    f"core.attributesFile={os.devnull}",
    "core.bigFileThreshold=512m",
    "core.quotePath=true",
    "diff.indentHeuristic=true",
    "diff.renameLimit=5000",
    "diff.suppressBlankEmpty=false",
]
_OPTIONS = ["-r", "--patch", "--find-renames", "--full-index", "--no-color", "--no-ext-diff", "--no-textconv"]
_ENVIRONMENT = {"GIT_DIFF_OPTS": "", "GIT_NO_REPLACE_OBJECTS": "1", "GIT_TERMINAL_PROMPT": "0"}


class DiffCounts(NamedTuple):
    filled: int
    lacking: int  # the clone lacks one of their commits, or the history that joins them


def fill_diffs(prs: Iterable[PullRequest], repo: Path) -> DiffCounts:
    """Set `diff` and `files` on the PRs that name both their commits and have no diff."""
    wanted = [pr for pr in prs if pr.base_sha and pr.head_sha and not pr.diff]
    _check_commits(wanted)
    clone, filled = _open(repo), 0
    for pr in wanted:
        if (diff := _diff(clone, pr)) is not None:
            pr.diff, pr.files = diff, tuple(file for file, _ in split_diff(diff))
            filled += 1
    return DiffCounts(filled, len(wanted) - filled)


def _problem(pr: PullRequest, field: str, message: str) -> Problem:
    file, row = pr.origin or (pr.pr_id, None)
    return Problem(file, row, field, message)


def _check_commits(prs: list[PullRequest]) -> None:
    """Anything but a hash could reach git as an option, or name a branch that moves."""
    problems = [
        _problem(pr, field, str(expected("a commit hash of 4 to 64 hexadecimal digits", sha)))
        for pr in prs
        for field, sha in (("base_sha", pr.base_sha), ("head_sha", pr.head_sha))
        if not _SHA.fullmatch(sha or "")
    ]
    if problems:
        raise BadInput(problems)


def _open(path: Path) -> "Git":
    try:
        import git  # slow, and fails where git is not installed
    except ImportError as error:
        raise refusal(str(path), "cannot be read, because the git program is not installed") from error
    try:
        next(path.iterdir(), None)  # GitPython takes an unreadable folder for one that is no repository
        git.Repo(path.absolute(), expand_vars=False).close()  # git itself would settle for a parent folder
    except git.InvalidGitRepositoryError as error:
        raise refusal(str(path), "is not a git repository; name the top folder of a clone") from error
    except OSError as error:
        raise refusal(str(path), f"cannot be read: {error.strerror}") from error
    # `Repo.git` runs in the wrong folder for a bare clone whose configuration does not say that it is bare.
    clone = git.Git(path.absolute())
    clone.set_persistent_git_options(c=_SETTINGS)
    clone.update_environment(**_ENVIRONMENT)
    # Opening succeeds even where git will refuse every command, as in another user's clone.
    status, _, cause = clone.rev_parse("--git-dir", with_extended_output=True, with_exceptions=False)
    if status:
        raise refusal(str(path), f"git cannot read it: {' '.join(cause.split())}")
    return clone


def _diff(clone: "Git", pr: PullRequest) -> str | None:
    from git import GitCommandError

    try:
        # The base branch has usually moved on, and a diff straight from it would undo all that came since.
        fork = clone.merge_base(pr.base_sha, pr.head_sha)
    except GitCommandError:
        return None
    try:
        raw: bytes = clone.diff_tree(
            *_OPTIONS, fork, pr.head_sha, "--", stdout_as_string=False, strip_newline_in_stdout=False
        )
    except GitCommandError as error:
        cause = " ".join(error.stderr.split()).removeprefix("stderr: ")
        raise BadInput([_problem(pr, "diff", f"git cannot produce it: {cause}")]) from error
    diff = raw.decode(errors="replace").replace("\0", "\ufffd")
    if len(diff) > MAX_DIFF:
        raise BadInput([_problem(pr, "diff", f"is longer than the limit of {MAX_DIFF:,} characters")])
    return diff
