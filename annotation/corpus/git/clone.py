"""The one place where git is run. Commits reach it only as hashes, and paths only after `--`."""

import os
import re
from collections.abc import Collection
from pathlib import Path

lazy import git  # slow, and fails where git is not installed

from annotation.corpus.drift import Drift
from annotation.corpus.formats.files import refusal
from annotation.language import tr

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
_ENVIRONMENT = {
    "GIT_DIFF_OPTS": "",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_TERMINAL_PROMPT": "0",
}
_MOST_PATHS = 500  # more might not fit on a command line


def is_hash(text: str | None) -> bool:
    """Anything else could reach git as an option, or name a branch that moves."""
    return bool(_SHA.fullmatch(text or ""))


class Clone:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._git = _open(path)

    def run(self, *arguments: str) -> str:
        status, output, cause = self._try(*arguments)
        if status:
            raise refusal(
                self.name,
                tr("git {arguments} failed: {cause}", arguments=arguments[0], cause=" ".join(cause.split())),
            )
        return output

    def _try(self, command: str, *arguments: str) -> tuple[int, str, str]:
        status, raw, cause = getattr(self._git, command)(
            *arguments,
            with_extended_output=True,
            with_exceptions=False,
            stdout_as_string=False,
            strip_newline_in_stdout=False,
        )
        return status, raw.decode(errors="replace"), cause

    def _commit(self, name: str) -> str | None:
        return self._try("rev-parse", "--verify", "--quiet", f"{name}^{{commit}}")[1].strip() or None

    def find(self, sha: str | None) -> str | None:
        """The commit's full hash, if the clone has it."""
        full = self._commit(sha) if sha and is_hash(sha) else None
        # A branch or tag may have a name that looks like a hash.
        return full if full and sha and full.startswith(sha.lower()) else None

    def head(self) -> str:
        if head := self._commit("HEAD"):
            return head
        raise refusal(self.name, tr("its HEAD names no commit"))

    def fork(self, one: str | None, other: str | None) -> str | None:
        """Their merge base, unless the clone lacks either or the history that joins them."""
        if not (is_hash(one) and is_hash(other)):
            return None
        return self._try("merge-base", str(one), str(other))[1].strip() or None

    def diff(self, old: str, new: str, *options: str, paths: Collection[str] = ()) -> str:
        return self.run("diff-tree", *_OPTIONS, *options, old, new, "--", *paths).replace("\0", "\ufffd")

    def drift(self, old: str, new: str, *options: str, paths: Collection[str] | None = None) -> Drift:
        """With `paths`, only what became of the files that have one of these names, before or after."""
        if paths is not None:
            # Git sees a rename only if it is given both names.
            paths = {
                path for pair in self.changed(old, new) if not set(pair).isdisjoint(paths) for path in pair
            }
            if not paths:
                return Drift(())
        named = paths if paths and len(paths) <= _MOST_PATHS else ()
        return Drift.of(self.diff(old, new, "--unified=0", *options, paths=named))

    def changed(self, old: str, new: str) -> list[tuple[str, str]]:
        """The path before and after of each file that differs."""
        listing = self.run("diff-tree", "-r", "-z", "--name-status", "--find-renames", old, new, "--")
        fields, pairs = iter(listing.split("\0")[:-1]), []
        for status, path in zip(fields, fields, strict=False):
            pairs.append((path, next(fields) if status.startswith("R") else path))
        return pairs


def _open(path: Path) -> git.Git:
    try:
        # `Repo.git` runs in the wrong folder for a bare clone that is not configured as bare.
        clone = git.Git(path.absolute())
    except ImportError as error:
        raise refusal(str(path), tr("cannot be read, because the git program is not installed")) from error
    clone.set_persistent_git_options(c=_SETTINGS)
    clone.update_environment(**_ENVIRONMENT)
    try:
        # GitPython takes an unreadable folder, or another user's clone, for one that is no repository.
        next(path.iterdir(), None)
        status, _, cause = clone.rev_parse("--git-dir", with_extended_output=True, with_exceptions=False)
        if status and "not a git repository" not in cause:
            raise refusal(str(path), tr("git cannot read it: {cause}", cause=" ".join(cause.split())))
        git.Repo(path.absolute(), expand_vars=False).close()  # git itself would settle for a parent folder
    except git.InvalidGitRepositoryError as error:
        raise refusal(str(path), tr("is not a git repository; name the top folder of a clone")) from error
    except OSError as error:
        raise refusal(str(path), tr("cannot be read: {strerror}", strerror=error.strerror)) from error
    return clone
