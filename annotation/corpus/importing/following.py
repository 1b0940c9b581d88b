"""Unlabelled comments from another revision are stored at the pinned one's lines, where people judge them."""

from collections.abc import Collection, Iterator

from django.db.models import QuerySet

from annotation.corpus import records, stored
from annotation.corpus.models import UNLABELLED, Comment
from annotation.corpus.staleness import Comparison, as_pinned, other_commit
from annotation.projects.db import bulk
from annotation.projects.models import Project

MOVED = (*stored.PLACE, "excluded", "followed_from")


class Follower:
    def __init__(self, project: Project) -> None:
        self.project = project
        runs = list(stored.runs(project.runs.filter(commits__isnull=False)))
        # By reviewer and PR, where the run reviewed another commit. None until a clone has been read.
        self.comparisons: dict[tuple[str, str], Comparison | None] = {}
        for pr_ids in bulk.chunks({pr_id for run in runs for pr_id in run.commits or ()}):
            for row in project.pulls.filter(pr_id__in=pr_ids).values("pr_id", "head_sha", "drift"):
                pr = records.PullRequest(**row)
                for run in runs:
                    if commit := other_commit(run, pr):
                        self.comparisons[run.reviewer, pr.pr_id] = Comparison.of(pr, commit)

    def incoming(self, comment: records.Comment, *, relabel: bool) -> records.Comment:
        if (key := (comment.reviewer, comment.pr_id)) not in self.comparisons:
            return comment
        if comment.label and relabel:  # it is about to lose what says that its lines are the pinned ones
            return as_pinned(comment)
        comparison = self.comparisons[key]
        return comparison.pin(comment) if comparison else comment

    def follow_stored(self) -> int:
        """Those that came before their comparison did. Returns how many it moved or left out."""
        rows = []
        for pk, comment in self._candidates(self.project.comments.all()):
            if (pinned := self.incoming(comment, relabel=False)) is not comment:
                values = stored.columns(pinned, MOVED)
                rows.append([*(values[name] for name in MOVED), pk])
        bulk.update(Comment, MOVED, rows)
        return len(rows)

    def uncompared(self) -> list[tuple[str, str]]:
        return sorted(key for key, comparison in self.comparisons.items() if comparison is None)

    def waiting(self, comments: QuerySet[Comment]) -> list[records.Comment]:
        """Those whose lines in the pinned diff nobody knows yet."""
        unknown = set(self.uncompared())
        return [c for _, c in self._candidates(comments, unknown) if (c.reviewer, c.pr_id) in unknown]

    def _candidates(
        self, comments: QuerySet[Comment], keys: Collection[tuple[str, str]] | None = None
    ) -> Iterator[tuple[int, records.Comment]]:
        reviewers = {reviewer for reviewer, _ in (self.comparisons if keys is None else keys)}
        loose = comments.filter(
            UNLABELLED, queued=False, followed_from__isnull=True, run__reviewer__in=reviewers
        )
        return stored.comments(loose.exclude(file_path=None), whole=False)
