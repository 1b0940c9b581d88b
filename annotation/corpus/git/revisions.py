"""Compares each PR's pinned commit with the others that runs reviewed, and notes the result on the PR."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from annotation.corpus.drift import Drift
from annotation.corpus.git.clone import Clone
from annotation.corpus.git.diffs import fill_diff
from annotation.corpus.records import BadInput, Comment, Dataset, Defect, PullRequest, Revision, Run
from annotation.corpus.staleness import other_commit
from annotation.language import tr


def reviewed_head(run: Run, prs: Iterable[PullRequest], clone: Clone) -> None:
    """Say that on these PRs the run reviewed the clone's HEAD, except where it names a commit itself."""
    theirs = [pr.pr_id for pr in prs if run.pr_ids is None or pr.pr_id in run.pr_ids]
    run.commits = (dict.fromkeys(theirs, clone.head()) | (run.commits or {})) or None


def compare_for_scoring(dataset: Dataset, clones: Sequence[Clone], *, at_head: bool) -> None:
    """Each PR is looked up in the first clone that has its pinned commit. A missing commit is refused."""
    paths = defaultdict(set)
    placed: list[Comment | Defect] = [*dataset.comments, *dataset.defects]
    for record in placed:
        if record.file_path:
            paths[record.pr_id].add(record.file_path)
    prs = [pr for pr in dataset.prs if pr.pr_id in paths]
    homes = {pr.pr_id: next((c for c in clones if c.find(pr.head_sha)), clones[0]) for pr in prs}
    if at_head:
        unstated = {comment.reviewer for comment in dataset.comments} - {run.reviewer for run in dataset.runs}
        dataset.runs += (Run(reviewer=name) for name in unstated)
        bare = [PullRequest(pr_id=pr_id) for pr_id in paths if not dataset.prs]
        for run in dataset.runs:
            for clone in clones:
                reviewed_head(
                    run, [pr for pr in prs + bare if homes.get(pr.pr_id, clones[0]) is clone], clone
                )
    problems = []
    for pr in prs:
        for commit in uncompared(pr, dataset.runs):
            if missing := compare(pr, commit, homes[pr.pr_id], pr.diff, paths[pr.pr_id]):
                message = tr(
                    "{pr_id} cannot be checked for drift: the clone lacks commit {missing}",
                    pr_id=pr.pr_id,
                    missing=missing,
                )
                problems.append(pr.problem("", message))
    if problems:
        raise BadInput(problems)


def take_diffs(dataset: Dataset, clones: Sequence[Clone]) -> None:
    """As an import does, so that both give the same figures."""
    for pr in dataset.prs:
        for clone in clones:
            if not pr.files:
                fill_diff(pr, clone)


def uncompared(pr: PullRequest, runs: Iterable[Run]) -> list[str]:
    commits = {commit for run in runs if pr.head_sha and (commit := other_commit(run, pr))}
    return sorted(commits.difference(pr.drift or ()))


def compare(
    pr: PullRequest, commit: str, clone: Clone, diff: str | None, paths: Collection[str] | None = None
) -> str | None:
    """Add to the PR's `drift`, for all files or only `paths`. Returns a commit that the clone lacks."""
    pinned, reviewed = clone.find(pr.head_sha), clone.find(commit)
    if not (pinned and reviewed):
        return commit if pinned else pr.head_sha
    fork, later_fork = clone.fork(pr.base_sha, pinned), clone.fork(pr.base_sha, reviewed)
    own = clone.drift(fork, pinned) if fork and fork != pinned else Drift.of(diff or "")
    if paths is not None:
        paths = {*paths, *(path for file in own.files for path in file[:2] if path)}
    base = clone.drift(fork, later_fork, paths=paths) if fork and later_fork else Drift(())
    revision = Revision(head=clone.drift(pinned, reviewed, paths=paths).files, base=base.files, own=own.files)
    pr.drift = (pr.drift or {}) | {commit: revision}
    return None
