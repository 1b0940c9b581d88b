"""What the saved responses hold of one PR."""

from dataclasses import dataclass, field

from annotation.corpus.drift import Drift
from annotation.corpus.formats.forges import model, patches
from annotation.language import tr


@dataclass
class Saved:
    pr_id: str
    file: str  # the first that tells of it, for error messages
    pieces: list[object] = field(default_factory=list)  # of `model.Piece`, and a diff as text

    @property
    def pull(self) -> model.Pull:
        """A list of PRs says less of each than its own response does."""
        pulls = self._all(model.Pull)
        return max(pulls, key=lambda pull: pull.files or 0, default=model.Pull(self.pr_id))

    def review(self) -> model.Review:
        return model.Review(self.pull, self._all(model.Remark), self._all(model.Push))

    def revision(self, head: str) -> model.Revision:
        pull, commits = self.pull, list(dict.fromkeys(self._all(model.Commit)))
        if commits and commits[0].sha == pull.head:  # GitLab lists the newest first
            commits.reverse()
        diffs, changes = self._all(str), list(dict.fromkeys(self._all(model.Change)))
        if compared := next((c for c in self._all(model.Comparison) if c.head == head), None):
            return patches.assemble(compared)
        if not (diffs or changes):
            return model.Revision(None, None, tr("none was saved"), commits)
        if head != (pull.head or ""):
            gap = tr(
                "nothing shows that the saved one is of {head}, which was reviewed first", head=head[:10]
            )
            return model.Revision(None, None, gap, commits)
        if diffs:
            return patches.whole(pull.files, model.Revision(None, diffs[0], "", commits))
        return patches.assemble(patches.at_head(pull, changes, commits, None))

    def merge_base(self, head: str) -> str | None:
        """A comparison with another revision of the PR does not start at the merge base."""
        heads = {remark.revision for remark in self._all(model.Remark)}
        return next(
            (c.base for c in self._all(model.Comparison) if c.head == head and c.base not in heads), None
        )

    def drift(self, path: str, start: str, end: str) -> Drift | None:
        for c in self._all(model.Comparison):
            if {c.base, c.head} == {start, end} and (diff := patches.assemble(c).diff):
                return Drift.of(diff) if c.base == start else Drift.of(diff).backwards()
        return None

    def _all[T](self, kind: type[T]) -> list[T]:
        return [piece for piece in self.pieces if isinstance(piece, kind)]
