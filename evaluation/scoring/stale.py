"""Runs that reviewed another commit than the pinned one."""

from collections.abc import Iterable, Sequence
from typing import Any

from annotation.corpus.records import Comment, Defect, PullRequest, Run
from annotation.corpus.staleness import Comparison, other_commit


class Revisions:
    """The other commits that runs reviewed on one PR."""

    def __init__(self, pr: PullRequest, runs: Iterable[Run]) -> None:
        self.pr_id = pr.pr_id
        self.commits = {run.reviewer: commit for run in runs if (commit := other_commit(run, pr))}
        self.comparisons = {commit: Comparison.of(pr, commit) for commit in {*self.commits.values()}}

    def pin(self, comment: Comment) -> Comment:
        comparison = self.comparisons.get(self.commits.get(comment.reviewer, ""))
        return comparison.pin(comment) if comparison else comment

    def stale_in(self, defect: Defect) -> list[str]:
        """The commits in which its lines are changed."""
        return sorted(commit for commit, each in self.comparisons.items() if each and each.is_stale(defect))

    def describe(self, defect: Defect) -> dict[str, Any]:
        """Without its words: a release keeps its report for ever, out of the reach of redaction."""
        commits = self.stale_in(defect)
        return {
            "pr_id": defect.pr_id,
            "defect_id": defect.defect_id,
            "file_path": defect.file_path,
            "line_range": defect.line_range and list(defect.line_range),
            "side": defect.side,
            "commits": commits,
            "runs": [name for name, commit in self.commits.items() if commit in commits],
        }

    def unchecked(self, *records: Sequence[Comment | Defect]) -> list[dict[str, str]]:
        """What nobody has compared, unless no record of the PR has a place that could have drifted."""
        return [
            {"pr_id": self.pr_id, "run": name, "commit": commit}
            for name, commit in self.commits.items()
            if not self.comparisons[commit] and any(record.file_path for some in records for record in some)
        ]
