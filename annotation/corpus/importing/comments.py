from collections.abc import Iterator
from itertools import compress
from operator import attrgetter
from typing import Any

import msgspec

from annotation.corpus import records, stored
from annotation.corpus.formats.paths import is_resolved
from annotation.corpus.importing.merge import Merge, differences
from annotation.corpus.models import Comment
from annotation.language import tr
from annotation.projects.db import bulk

FIELDS = (*stored.COMMENT, "label_source")
JUDGED_ON = ("original_comment", *stored.PLACE)
DECIDED = (*stored.GOLD, "link_state")
_OPTIONAL = (*DECIDED, *stored.CLAIMS, "followed_from", "excluded", "extra")
_IMPORTED = Comment.LabelSource.IMPORTED.value
NO_LABEL = {**dict.fromkeys(DECIDED), "vague": False}

Identity = tuple[int, int, str]


def merge_comments(merge: Merge, comments: list[records.Comment], *, relabel: bool) -> None:
    new = {
        (merge.pull_ids[c.pr_id], merge.run_ids[c.reviewer], c.key): (
            msgspec.structs.replace(c, **NO_LABEL) if relabel else c
        )
        for c in comments
    }
    updates = []
    for row in _stored_rows(merge, new):
        if comment := new.pop((row["pull_id"], row["run_id"], row["key"]), None):
            merge.summary.labels_kept += bool(relabel and row["label"])
            if changed := _changes(merge, comment, row):
                updates.append([changed.get(name, row[name]) for name in (*FIELDS, "id")])
            else:
                merge.summary.comments_unchanged += 1
    if merge.problems:
        return

    bulk.update(Comment, FIELDS, updates)
    _insert(merge, new)
    merge.summary.comments_added, merge.summary.comments_updated = len(new), len(updates)


def _insert(merge: Merge, new: dict[Identity, records.Comment]) -> None:
    # Most comments leave most fields empty, and writing a NULL costs as much as writing a value.
    unused = {name for name in _OPTIONAL if not any(map(attrgetter(name), new.values()))}
    used = [name not in unused for name in stored.COMMENT]
    rows = (
        (
            merge.project.pk,
            pull_id,
            run_id,
            comment.label and _imported_label(merge, run_id),
            *compress(stored.comment_row(comment), used),
        )
        for (pull_id, run_id, _), comment in new.items()
    )
    bulk.insert(
        Comment, ["project_id", "pull_id", "run_id", "label_source", *compress(stored.COMMENT, used)], rows
    )


def _stored_rows(merge: Merge, wanted: dict[Identity, records.Comment]) -> Iterator[dict[str, Any]]:
    run_ids = {run_id for _, run_id, _ in wanted}
    for pull_ids in bulk.chunks({pull_id for pull_id, _, _ in wanted}, 1000):
        yield from map(dict, Comment.objects.filter(pull__in=pull_ids, run__in=run_ids).values())


def _changes(merge: Merge, comment: records.Comment, row: dict[str, Any]) -> dict[str, Any]:
    changed = differences(row, stored.columns(comment, stored.COMMENT))
    if row["local_id"] is not None:
        changed.pop("local_id", None)  # 1 and "1" are one identity
    if "excluded" in changed and row["id"] in merge.restored:
        del changed["excluded"]
        merge.summary.corrections_kept += 1
    if row["revised"] and changed.keys() & DECIDED:
        changed = {name: value for name, value in changed.items() if name not in DECIDED}
        merge.summary.corrections_kept += 1
    elif row["link_state"] == "proposed" and comment.defect_id and comment.link_state != "proposed":
        # A link that people gave wins over a proposal that was only kept.
        changed["link_state"], row = comment.link_state, row | {"defect_id": None}
    elif row["defect_id"] or row["link_state"]:
        changed.pop("link_state", None)
    if row["label"] or row["queued"]:
        for name in changed:
            if name == "file_path" and is_resolved(row[name], changed[name]):
                continue
            if problem := _conflict(name, row):
                merge.refuse(comment, name, problem)
                return {}
    if "label" in changed:
        changed["label_source"] = _imported_label(merge, row["run_id"])
    return changed


def _conflict(name: str, row: dict[str, Any]) -> str | None:
    if name in JUDGED_ON and row["label"]:
        return tr(
            "differs from the comment that is labelled under this identity; give it a local_id of its own"
        )
    if name in JUDGED_ON:
        return tr(
            "differs from the comment that is being labelled under this identity; "
            "give it a local_id of its own"
        )
    if row["queued"] and name == "excluded":
        return tr("this comment is being labelled; exclude it on the site")
    if name in stored.GOLD and (row["queued"] or row[name]):
        found = (
            tr("this comment is being labelled")
            if row["queued"]
            else tr("the gold set has {value}", value=repr(row[name]))
        )
        return tr(
            "{found}, and an import never overrules that; --relabel ignores the file's labels", found=found
        )
    return None


def _imported_label(merge: Merge, run_id: int) -> str:
    merge.runs_with_labels.add(run_id)
    merge.summary.labels_added += 1
    return _IMPORTED
