"""Stored records PR by PR, as the masker takes them."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from annotation.corpus import models, stored
from annotation.corpus.records import Record
from annotation.projects.db import bulk

PULLS_AT_ONCE = 50


class Held(NamedTuple):
    pk: int
    pr_id: str
    records: list[Record]  # the PR, its comments, and its defects
    comment_pks: list[int]


def held(pulls: QuerySet[models.PullRequest]) -> Iterator[Held]:
    """No cursor stays open between two of them, so the caller may write."""
    for chunk in bulk.chunks(list(pulls.order_by("id").values_list("pr_id", "id")), PULLS_AT_ONCE):
        pks = dict(chunk)
        prs = stored.pulls(models.PullRequest.objects.filter(pk__in=pks.values()))
        found = {pr.pr_id: Held(pks[pr.pr_id], pr.pr_id, [pr], []) for pr in prs}
        for pk, comment in stored.comments(models.Comment.objects.filter(pull__in=pks.values())):
            found[comment.pr_id].records.append(comment)
            found[comment.pr_id].comment_pks.append(pk)
        for defect in stored.defects(models.Defect.objects.filter(pull__in=pks.values())):
            found[defect.pr_id].records.append(defect)
        yield from found.values()
