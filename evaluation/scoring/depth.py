"""How deep in its PR's diff a comment or defect lies, counted in changed lines from the top."""

from bisect import bisect_right
from collections.abc import Iterable

from annotation.corpus.records import ChangedFile, Comment, Defect, PullRequest

# Where each band starts. They grow, since a model's reach is a number of lines, whatever the PR's size.
BANDS = (0, 10, 25, 50, 100, 200, 400, 800, 1600)
UNPLACED = -1


class Depths:
    def __init__(self, prs: Iterable[PullRequest]) -> None:
        self.changed: dict[str, int] = {}
        self._files: dict[tuple[str, str | None], tuple[int, ChangedFile]] = {}
        for pr in prs:
            before = 0
            for file in pr.files:
                self._files.setdefault((pr.pr_id, file.old_path), (before, file))
                self._files[pr.pr_id, file.path] = before, file
                before += file.added + file.removed
            self.changed[pr.pr_id] = before

    def band(self, record: Comment | Defect) -> int:
        """An outline does not say which lines of a hunk changed, so they are taken as evenly spread."""
        found = self._files.get((record.pr_id, record.file_path))
        if not found or not record.line_range:
            return UNPLACED
        (before, file), (first, last) = found, record.line_range
        shown, offset = 0, None
        for hunk in file.hunks:
            start, count = hunk[:2] if record.side == "old" else hunk[2:]
            if offset is None and count and first < start + count and last >= start:
                offset = shown + max(first - start, 0)
            shown += count
        if offset is None:
            return UNPLACED
        return bisect_right(BANDS, before + (file.added + file.removed) * offset // shown) - 1

    def lines(self, pr_ids: Iterable[str]) -> list[int]:
        """These PRs' changed lines in each band, up to the last band that has any."""
        sizes = [self.changed[pr_id] for pr_id in pr_ids]
        beyond = [sum(size - start for size in sizes if size > start) for start in BANDS]
        return [here - rest for here, rest in zip(beyond, [*beyond[1:], 0], strict=True) if here]
