from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q

from annotation.corpus import records, stored
from annotation.corpus.formats.diffs import diff_digest, split_diff
from annotation.corpus.importing.merge import Merge, differences
from annotation.corpus.models import Comment, DiffFile, PullRequest
from annotation.language import tr
from annotation.projects.db import bulk

FIELDS = ("pr_id", *stored.PR_FACTS, *stored.PR_TEXT, "diff_digest")
PINNED = {"diff_digest": "diff", "head_sha": "head_sha"}


def slices(diff: str) -> list[tuple[records.ChangedFile, int]]:
    """Each file's outline and the length of its patch, which spares a second copy of the text."""
    return [(file, len(patch)) for file, patch in split_diff(diff)]


def pull_values(pr: records.PullRequest) -> dict[str, Any]:
    return stored.columns(pr, FIELDS) | {"diff_digest": diff_digest(pr.diff)}


def merge_pulls(merge: Merge, dataset: records.Dataset, unchanged: Iterable[str]) -> None:
    """A PR that only other records name is created bare."""
    given = {pr.pr_id: pr for pr in dataset.prs}
    introducers = _introducers(merge, dataset)
    for pr_id in [*introducers, *(d.pr_id for d in dataset.defects), *unchanged]:
        if pr_id not in given:
            given[pr_id] = records.PullRequest(pr_id=pr_id)

    pulls = merge.project.pulls
    known = {row["pr_id"]: row for ids in bulk.chunks(given) for row in pulls.filter(pr_id__in=ids).values()}
    new, new_diffs = [], []
    for pr in given.values():
        values = pull_values(pr)
        if row := known.get(pr.pr_id):
            values = _update(merge, pr, dict(row), values)
        else:
            values["introduced_by"] = pr.introduced_by or introducers.get(pr.pr_id)
            new.append([merge.project.pk, *values.values()])
        if values.get("diff_digest"):
            new_diffs.append(pr)
        merge.summary.prs_without_diff += not (pr.diff or (row and row["diff_digest"]))

    bulk.insert(PullRequest, ["project_id", *FIELDS], new)
    merge.summary.prs_added = len(new)
    merge.pull_ids = dict(pulls.values_list("pr_id", "id"))
    names = ["pull_id", "position", "path", "old_path", "added", "removed", "hunks", "patch"]
    bulk.insert(DiffFile, names, _files(merge, new_diffs))


def _introducers(merge: Merge, dataset: records.Dataset) -> dict[str, str]:
    """The first run to name each PR. Records of PRs that precede the gold set are everybody's."""
    named = [(comment.pr_id, comment.reviewer) for comment in dataset.comments]
    named += [(pr_id, run.reviewer) for run in dataset.runs for pr_id in run.pr_ids or ()]
    common = set() if merge.project.runs.filter(admitted=True).exists() else {pr.pr_id for pr in dataset.prs}
    first: dict[str, str] = {}
    for pr_id, reviewer in named:
        if pr_id not in common:
            first.setdefault(pr_id, reviewer)
    return first


def _update(
    merge: Merge, pr: records.PullRequest, row: dict[str, Any], values: dict[str, Any]
) -> dict[str, Any]:
    known = row["drift"] or {}
    changed = differences(row, values | {"drift": pr.drift and pr.drift | known, "introduced_by": None})
    if row["revised"] and changed.pop("retired", None):
        merge.summary.corrections_kept += 1
    moved = [field for column, field in PINNED.items() if column in changed and row[column]]
    if moved and (holder := _pinned_by(row)):
        merge.refuse(
            pr,
            moved[0],
            tr("this PR is pinned to the revision that {holder}; give another its own pr_id", holder=holder),
        )
        return {}
    if "head_sha" in moved and known:
        changed["drift"] = pr.drift  # the old comparisons started from another commit
    if changed:
        PullRequest.objects.filter(pk=row["id"]).update(**changed)
        merge.summary.prs_updated += 1
    if "diff_digest" in changed:
        DiffFile.objects.filter(pull=row["id"]).delete()
    return changed


def _pinned_by(row: dict[str, Any]) -> str | None:
    if Comment.objects.filter(Q(queued=True) | Q(label__isnull=False), pull=row["id"]).exists():
        return tr("its comments are labelled on")
    if Comment.objects.filter(pull=row["id"], followed_from__isnull=False).exists():
        return tr("its comments were followed to")
    return tr("a release holds") if row["released"] else None


def _files(merge: Merge, prs: list[records.PullRequest]) -> Iterator[tuple[Any, ...]]:
    for pr in prs:
        diff, end = pr.diff or "", 0
        for position, (file, length) in enumerate(merge.slices.get(diff) or slices(diff)):
            outline, end = (file.path, file.old_path, file.added, file.removed, file.hunks), end + length
            yield merge.pull_ids[pr.pr_id], position, *outline, diff[end - length : end]
