"""What a run on another commit means for a PR's defects and comments. It needs the records, not the clone."""

from functools import cached_property

from msgspec.structs import replace

from annotation.corpus.drift import Drift, Spot
from annotation.corpus.records import Comment, Defect, PullRequest, Revision, Run
from annotation.language import mark

STALE = mark("Stale: it was written on another revision, on lines that the pinned one does not have.")


def other_commit(run: Run, pr: PullRequest) -> str | None:
    """The commit that the run reviewed, unless that is the pinned one. Either hash may be abbreviated."""
    commit = (run.commits or {}).get(pr.pr_id)
    if not commit or (run.pr_ids is not None and pr.pr_id not in run.pr_ids):
        return None
    pinned = pr.head_sha
    return None if pinned and (pinned.startswith(commit) or commit.startswith(pinned)) else commit


class Comparison:
    """From a PR's pinned commit to one that a run reviewed."""

    def __init__(self, revision: Revision) -> None:
        self.head, self.base, self.own = (Drift(revision[part]) for part in ("head", "base", "own"))

    @classmethod
    def of(cls, pr: PullRequest, commit: str | None) -> Comparison | None:
        return cls(pr.drift[commit]) if commit and pr.drift and commit in pr.drift else None

    def is_stale(self, defect: Defect) -> bool:
        if not defect.file_path:
            return False
        if defect.side == "new":
            return self.head.follow(defect.file_path, defect.line_range) is None
        # The old side never changes, so what counts is whatever the PR put in the place of those lines.
        path = self._old_name(defect.file_path)
        if site := self.own.replacement(path, defect.line_range):
            return self.head.follow(*site) is None
        return any(file.after == path for file in self.head.files)  # the PR deleted it, and it is back

    def pin(self, comment: Comment) -> Comment:
        """An unlabelled comment at the pinned commit's lines, or excluded if that has no such lines."""
        if comment.label or comment.excluded or comment.followed_from or not comment.file_path:
            return comment
        given = Spot(comment.file_path, comment.line_range)
        spot = self._back[comment.side].follow(*given)
        if spot == given:
            return comment
        if spot is None:
            return replace(as_pinned(comment), excluded=STALE)
        return replace(as_pinned(comment), file_path=spot.path, line_range=spot.line_range)

    @cached_property
    def _back(self) -> dict[str, Drift]:
        return {"new": self.head.backwards(), "old": self.base.backwards()}

    def _old_name(self, path: str) -> str:
        """A place on the old side of a renamed file may give either name."""
        return next((file.before for file in self.own.files if file.after == path and file.before), path)


def as_pinned(comment: Comment) -> Comment:
    """Mark its place as the pinned commit's, so that it is never followed again."""
    lines = list(comment.line_range) if comment.line_range else None
    given = {"file_path": comment.file_path, "line_range": lines}
    return replace(comment, followed_from=comment.followed_from or given)
