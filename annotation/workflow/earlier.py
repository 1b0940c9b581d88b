"""What a comment could be a duplicate of."""

from datetime import datetime
from typing import Protocol

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac

from annotation.corpus.models import Comment
from annotation.language import tr
from annotation.projects.db.prepared import prepared

SHOWN = 50


def before(comment: Comment) -> list[Comment]:
    """The reviewer's earlier comments on the PR and, for a live run, the earlier human ones. Latest first.

    Without times, a reviewer's comments are in the order of their file, and a human's are taken as earlier.
    """
    return _before(
        comment.pk, comment.pull_id, comment.run_id, comment.created_at, comment.run.kind == "live"
    )


@prepared
def _before(pk: int, pull_id: int, run_id: int, at: datetime | None, live: bool) -> QuerySet[Comment]:
    own = Q(run=run_id, id__lt=pk)
    human = Q(run__kind="human")
    if at is not None:
        own = Q(run=run_id, created_at__lt=at) | own & (Q(created_at=at) | Q(created_at=None))
        human &= Q(created_at__lt=at) | Q(created_at=None)
    return Comment.objects.filter(own | human if live else own, pull=pull_id, excluded=None).order_by("-id")[
        :SHOWN
    ]


def ref(judged_id: int, comment_id: int) -> str:
    """Names a comment beside the one that is judged. Its id would tell whose file it came from."""
    return salted_hmac("earlier", f"{judged_id}:{comment_id}", algorithm="sha256").hexdigest()[:12]


class Judging(Protocol):
    @property
    def comment(self) -> Comment: ...


def resolve(task: Judging, given: str) -> int:
    for comment in before(task.comment):
        if ref(task.comment.pk, comment.pk) == given:
            return comment.pk
    raise ValidationError({"duplicate_of": tr("Give the `ref` of one of the task's `earlier` comments.")})
