"""Most of a file that is imported again is stored already, and needs neither masking nor the lock."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from annotation.corpus import records, stored
from annotation.corpus.formats.paths import needs_resolving
from annotation.corpus.importing.comments import NO_LABEL
from annotation.corpus.importing.merge import Summary, differences
from annotation.corpus.importing.pulls import pull_values
from annotation.corpus.models import Comment, Defect
from annotation.projects.db import bulk
from annotation.projects.models import Project

PULLS_AT_ONCE = 500
_LABEL = stored.COMMENT.index("label")


class Unchanged:
    """Sets aside the records that state nothing but what the project has. `rest` holds the others."""

    def __init__(self, project: Project, dataset: records.Dataset, *, relabel: bool) -> None:
        self.summary = Summary()
        self.pr_ids: set[str] = set()  # the stored PRs that the dataset names
        self._project, self._dataset, self._relabel = project, dataset, relabel
        self._prs = {pr.pr_id: pr for pr in dataset.prs}
        self._comments, self._defects = _by_pr(dataset.comments), _by_pr(dataset.defects)

        same: set[int] = set()
        for some in bulk.chunks(self._prs | self._comments | self._defects, PULLS_AT_ONCE):
            same.update(map(id, self._among(some)))
        rest: dict[str, Any] = {
            kind: [record for record in getattr(dataset, kind) if id(record) not in same]
            for kind in ("prs", "comments", "defects")
        }
        self.rest = replace(dataset, **rest)

    def _among(self, pr_ids: list[str]) -> Iterator[records.Record]:
        pulls: dict[int, str] = {}
        for row in self._project.pulls.filter(pr_id__in=pr_ids).values():
            pulls[row["id"]] = row["pr_id"]
            pr = self._prs.get(row["pr_id"])
            # Participants are not stored, so any of them may be new.
            if pr and not pr.participants and not differences(dict(row), pull_values(pr)):
                yield pr
        self.pr_ids.update(pulls.values())
        yield from self._same_comments(pulls)
        yield from self._same_defects(pulls)

    def _same_comments(self, pulls: dict[int, str]) -> Iterator[records.Comment]:
        given = {(pk, c.reviewer, c.key): c for pk in pulls for c in self._comments.get(pulls[pk], ())}
        reviewers = {reviewer for _, reviewer, _ in given}
        runs = dict(self._project.runs.filter(reviewer__in=reviewers).values_list("id", "reviewer"))
        rows = Comment.objects.filter(pull__in=pulls, run__in=runs)
        for pull_id, run_id, *row in rows.values_list("pull", "run", *stored.COMMENT):
            comment = given.get((pull_id, runs[run_id], row[0]))
            if comment and not needs_resolving(comment, self._dataset) and self._is_same(comment, row):
                self.summary.comments_unchanged += 1
                self.summary.labels_kept += bool(self._relabel and row[_LABEL])
                yield comment

    def _is_same(self, comment: records.Comment, row: list[Any]) -> bool:
        values = stored.comment_row(replace(comment, **NO_LABEL) if self._relabel else comment)
        return values == row or not differences(
            *(dict(zip(stored.COMMENT, each, strict=True)) for each in (row, values))
        )

    def _same_defects(self, pulls: dict[int, str]) -> Iterator[records.Defect]:
        given = {(pk, d.defect_id): d for pk in pulls for d in self._defects.get(pulls[pk], ())}
        for row in Defect.objects.filter(pull__in={pk for pk, _ in given}).values():
            defect = given.get((row["pull_id"], row["defect_id"]))
            if (
                defect
                and not needs_resolving(defect, self._dataset)
                and not differences(dict(row), stored.columns(defect, stored.DEFECT))
            ):
                yield defect


def _by_pr(some: list[Any]) -> dict[str, list[Any]]:
    groups = defaultdict(list)
    for record in some:
        groups[record.pr_id].append(record)
    return groups
