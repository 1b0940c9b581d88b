"""Reading the database as records. Everything streams, so memory stays flat."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any

from django.db.models import QuerySet

from annotation.corpus import models, records

PR_TEXT = ("title", "description", "url", "base_sha", "commit_messages", "introduced_by", "extra")
PR_FACTS = ("repository", "outcome", "risk_tolerance", "retired", "head_sha", "drift")
RUN = ("reviewer", "kind", "pr_ids", "commits", "admitted", "extra")
PLACE = ("file_path", "line_start", "line_end", "side")
CLAIMS = ("created_at", "reviewer_severity", "reviewer_category")
GOLD = ("label", "severity", "fix_size", "category", "defect_id", "vague", "duplicate_of")
COMMENT = (
    *("key", "local_id", "original_comment", *PLACE, "followed_from", *CLAIMS, *GOLD),
    *("link_state", "excluded", "extra"),
)
DEFECT = (
    *("defect_id", "description", *PLACE, "severity", "fix_size", "category", "source", "created_at"),
    *("reproduction", "method", "withdrawn", "from_comments", "merged_into", "extra"),
)
_BEFORE_LINES = attrgetter(*COMMENT[: COMMENT.index("line_start")])
_AFTER_LINES = attrgetter(*COMMENT[COMMENT.index("side") : -1])
_LISTS = {"commit_messages", "pr_ids"}  # tuples in a record, JSON arrays in a row


def columns(record: records.Record, names: tuple[str, ...]) -> dict[str, Any]:
    """A record's values for the model's fields `names`."""
    values: dict[str, Any] = {name: getattr(record, name, None) for name in names}
    if line_range := getattr(record, "line_range", None):
        values["line_start"], values["line_end"] = line_range
    for name in _LISTS & values.keys():
        if (items := values[name]) is not None:
            values[name] = list(items)
    values["extra"] = record.extra or None
    return values


def comment_row(comment: records.Comment) -> list[Any]:
    """`columns(comment, COMMENT)` without the names, and several times as fast."""
    lines = comment.line_range or (None, None)
    return [*_BEFORE_LINES(comment), *lines, *_AFTER_LINES(comment), comment.extra or None]


def _fields(row: dict[str, Any]) -> dict[str, Any]:
    """The inverse of `columns`."""
    start, end = row.pop("line_start", None), row.pop("line_end", None)
    if start is not None:
        row["line_range"] = (start, end)
    for name in _LISTS:
        if row.get(name) is not None:
            row[name] = tuple(row[name])
    row["extra"] = row.get("extra") or {}
    return row


def runs(rows: QuerySet[models.Run]) -> Iterator[records.Run]:
    for row in rows.order_by("id").values(*RUN):
        yield records.Run(**_fields(dict(row)))


def comments(rows: QuerySet[models.Comment], *, whole: bool = True) -> Iterator[tuple[int, records.Comment]]:
    """Each comment with its row's id. Scoring needs none of what `whole` adds."""
    names = COMMENT if whole else tuple(set(COMMENT) - {"local_id", "duplicate_of", "extra"})
    found = rows.order_by("id").values_list("id", "pull__pr_id", "run__reviewer", *names)
    for pk, pr_id, reviewer, *values in found.iterator():
        yield (
            pk,
            records.Comment(pr_id=pr_id, reviewer=reviewer, **_fields(dict(zip(names, values, strict=True)))),
        )


def defects(rows: QuerySet[models.Defect]) -> Iterator[records.Defect]:
    for pr_id, *values in rows.order_by("id").values_list("pull__pr_id", *DEFECT).iterator():
        yield records.Defect(pr_id=pr_id, **_fields(dict(zip(DEFECT, values, strict=True))))


def pulls(rows: QuerySet[models.PullRequest], *, whole: bool = True) -> Iterator[records.PullRequest]:
    """With `whole`, each PR's text and diff; without, only what scoring needs."""
    outline = ("pull_id", "path", "old_path", "added", "removed", "hunks")
    files = (
        models.DiffFile.objects.filter(pull__in=rows)
        .order_by("pull_id", "position")
        .values_list(*outline, *(["patch"] if whole else []))
        .iterator(100 if whole else 5000)
    )
    by_pull = groupby(files, itemgetter(0))
    upcoming = next(by_pull, None)
    for row in (
        rows.order_by("id").values("id", "pr_id", *PR_FACTS, *(PR_TEXT if whole else ())).iterator(500)
    ):
        fields: dict[str, Any] = dict(row)
        pk = fields.pop("id")
        if upcoming and upcoming[0] == pk:
            own = list(upcoming[1])
            fields["files"] = tuple(
                records.ChangedFile(path, old_path, added, removed, tuple(map(records.Hunk._make, hunks)))
                for _, path, old_path, added, removed, hunks, *_ in own
            )
            fields["diff"] = "".join(file[6] for file in own) if whole else None
            upcoming = next(by_pull, None)
        yield records.PullRequest(**_fields(fields))
