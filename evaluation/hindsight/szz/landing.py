"""Where a PR reached the branch: as a merge, rebased, or squashed."""

import re
from dataclasses import dataclass

from annotation.corpus.formats.diffs import diff_lines, split_diff
from annotation.corpus.git import Clone
from annotation.corpus.records import PullRequest
from evaluation.hindsight.szz.history import Commit, History, read_commits
from evaluation.hindsight.szz.noise import written_lines

SHARE_OF_A_SQUASH = 0.5  # of the PR's added lines, for a commit that names no PR. Review changes some.
MOST_SQUASHES_TRIED = 50


@dataclass
class Landing:
    pr_id: str
    pinned: str
    lines: set[tuple[str, int]]  # those that it wrote, by path and number in the pinned revision
    commits: set[str]  # the branch's commits that are this PR's work
    first_step: int


def find_landing(pr: PullRequest, pinned: str, diff: str, clone: Clone, history: History) -> Landing | None:
    """Up to the pinned commit a PR is known. What review added later is told by how it was merged."""
    fork = clone.fork(pr.base_sha, pinned)
    if pinned in history.step:
        found = [history.commits[pinned], *(read_commits(clone, pinned, f"^{fork}") if fork else [])]
        found += _merged_with(history.commits[pinned], history)
    else:
        outside = read_commits(clone, pinned, f"^{history.mainline[-1].sha}")
        parents = [history.step[sha] for commit in outside for sha in commit.parents if sha in history.step]
        later = history.mainline[min(parents, default=len(history.mainline)) + 1 :]
        squashed = _named(pr, diff, later, clone, history)
        found = squashed or _rebased(outside, history) or _same_lines(diff, later, clone, history)
    if not found:
        return None
    first_step = min(history.step[commit.sha] for commit in found)
    return Landing(pr.pr_id, pinned, written_lines(diff), {commit.sha for commit in found}, first_step)


def _merged_with(commit: Commit, history: History) -> list[Commit]:
    """All that came in with it, up to the first merge after it that closed a PR.

    That is not always a merge into this branch: a release may bring many PRs at once, and their fixes.
    """
    together = {each.sha for each in history.brought[history.step[commit.sha]]}
    since = {commit.sha: commit}
    for each in (history.commits[sha] for sha in history.commits if sha in together):
        if not since.keys().isdisjoint(each.parents):
            if each.parents[0] not in since and closed_number(each):
                return [each, *_leading_to(each, since)]
            since[each.sha] = each
    return history.brought[history.step[commit.sha]]


def _leading_to(merge: Commit, among: dict[str, Commit]) -> list[Commit]:
    found, wanted = [], set(merge.parents)
    for commit in reversed(among.values()):
        if commit.sha in wanted:
            found.append(commit)
            wanted.update(commit.parents)
    return found


def closed_number(commit: Commit) -> str | None:
    """The PR that GitHub's or GitLab's own wording says this commit merged."""
    match = re.search(
        r"\A.*\([#!](\d+)\)\s*$|\AMerge pull request #(\d+)|^See merge request \S*!(\d+)",
        commit.message,
        re.M,
    )
    return match[match.lastindex or 0] if match else None


def _named(pr: PullRequest, diff: str, later: list[Commit], clone: Clone, history: History) -> list[Commit]:
    """A number may be another repository's, so the commit must also have some of the PR's lines."""
    if number := re.search(r"(\d+)/?$", pr.url or pr.pr_id):
        for commit in (each for step in later for each in history.brought[history.step[step.sha]]):
            if commit.parents and closed_number(commit) == number[1] and _share(diff, commit, clone):
                merged = read_commits(clone, commit.sha, f"^{commit.parents[0]}")
                return merged if len(commit.parents) > 1 else [commit]
    return []


def _rebased(outside: list[Commit], history: History) -> list[Commit]:
    twins = [twin for commit in outside if (twin := history.by_authorship.get(commit.authorship))]
    if not twins:
        return []
    last = twins[-1]
    # One rebase stamps all its commits with one time, those made during review too.
    for commit in history.mainline[history.step[last.sha] + 1 :]:
        if not commit.time == last.time > commit.authorship.time:
            break
        twins.append(commit)
    return twins + _merged_with(last, history)


def _same_lines(diff: str, later: list[Commit], clone: Clone, history: History) -> list[Commit]:
    paths = [file.path for file, _ in split_diff(diff) if file.added][:100]
    if not (later and paths):
        return []
    span = f"{later[0].parents[0]}..{later[-1].sha}"
    touching = clone.run("rev-list", "--first-parent", "--reverse", span, "--", *paths).split()
    for sha in touching[:MOST_SQUASHES_TRIED]:
        if _share(diff, history.commits[sha], clone) >= SHARE_OF_A_SQUASH:
            return history.brought[history.step[sha]]
    return []


def _share(diff: str, commit: Commit, clone: Clone) -> float:
    ours = _added(diff)
    return len(ours & _added(clone.diff(commit.parents[0], commit.sha))) / len(ours) if ours else 0


def _added(diff: str) -> set[tuple[str, str]]:
    return {
        (file.path, line.text.strip())
        for file, patch in split_diff(diff)
        for line in diff_lines(patch)
        if line.kind == "added" and any(map(str.isalnum, line.text))
    }
