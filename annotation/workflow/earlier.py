"""What a comment could be a duplicate of."""

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac

from annotation.corpus.models import Comment
from annotation.workflow.models import Task

SHOWN = 50


def before(comment: Comment) -> QuerySet[Comment]:
    """The reviewer's earlier comments on the PR and, for a live run, the earlier human ones. Latest first.

    Without times, a reviewer's comments are in the order of their file, and a human's are taken as earlier.
    """
    own = Q(run=comment.run_id, id__lt=comment.pk)
    human = Q(run__kind="human")
    if at := comment.created_at:
        own = Q(run=comment.run_id, created_at__lt=at) | own & (Q(created_at=at) | Q(created_at=None))
        human &= Q(created_at__lt=at) | Q(created_at=None)
    seen = own | human if comment.run.kind == "live" else own
    return Comment.objects.filter(seen, pull=comment.pull_id, excluded=None).order_by("-id")[:SHOWN]


def ref(task: Task, comment_id: int) -> str:
    """Names a comment within one task. Its id would tell whose file it came from."""
    return salted_hmac("earlier", f"{task.comment_id}:{comment_id}", algorithm="sha256").hexdigest()[:12]


def resolve(task: Task, given: str) -> int:
    for comment_id in before(task.comment).values_list("id", flat=True):
        if ref(task, comment_id) == given:
            return comment_id
    raise ValidationError({"duplicate_of": "Give the `ref` of one of the task's `earlier` comments."})
