"""Comments labelled S or F whose lines a fix later touched: the warning may have been right."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet

from annotation.corpus import admission
from annotation.corpus.models import Comment
from annotation.language import mark, tr
from annotation.projects.errors import Conflict
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, User
from annotation.workflow import presenting
from evaluation.gold.edits.labels import correct_label
from evaluation.hindsight import fixes
from evaluation.hindsight.models import Fix, FixedLines, SecondLook
from evaluation.scoring.settings import DEFAULTS

NEAR = DEFAULTS.line_tolerance  # reviewers often miss the line that they mean by one or two


def queue(project: Project) -> QuerySet[Comment]:
    """Only the gold set, so it tells nothing about a batch that is under way."""
    fixed = admission.gold_pulls(project).filter(pk__in=fixes.fixes_of(project).values("pull"))
    # Naming the project would make SQLite read all its comments, and not just those of these PRs.
    doubted = Comment.objects.filter(
        label__in=("S", "F"), excluded=None, side="new", run__in=admission.gold_runs(project), pull__in=fixed
    )
    unseen = _touching(OuterRef("pull"), OuterRef("file_path"), OuterRef("line_start"), OuterRef("line_end"))
    unseen = unseen.filter(
        ~Exists(SecondLook.objects.filter(fix=OuterRef("fix"), comment=OuterRef(OuterRef("pk"))))
    )
    return (
        doubted.filter(Exists(unseen))
        .select_related("pull")
        .order_by("pull", "file_path", "line_start", "id")
    )


def _touching(pull: Any, path: Any, first: Any, last: Any) -> QuerySet[FixedLines]:
    standing = FixedLines.objects.filter(
        fix__pull=pull,
        fix__pinned=F("fix__pull__head_sha"),
        fix__state__in=(Fix.State.OFFERED, Fix.State.ACCEPTED),
    )
    return standing.filter(file_path=path, line_start__lte=last + NEAR, line_end__gte=first - NEAR)


def unseen_fixes(project: Project, comment: Comment) -> list[Fix]:
    """Those that are defects already come first."""
    lines = _touching(comment.pull_id, comment.file_path, comment.line_start, comment.line_end)
    found = fixes.fixes_of(project).filter(pk__in=lines.values("fix")).exclude(looks__comment=comment)
    return sorted(found, key=lambda fix: fix.state != Fix.State.ACCEPTED)


def described(project: Project, comments: Iterable[Comment]) -> list[dict[str, Any]]:
    """Without their reviewers, since the lead is to judge them."""
    names = presenting.reviewer_names(project.pk)
    return [
        {"id": each.pk, "pull": each.pull_id, "pr_id": each.pull.pr_id, "label": each.label}
        | presenting.anonymous(each, names)
        | {"fixes": unseen_fixes(project, each)}
        for each in comments
    ]


@transaction.atomic
def decide(
    *, project: Project, comment_id: int, by: User | None, label: str, reason: str = "", **grades: Any
) -> None:
    """With the label that it has, that stands. Either way it leaves the queue until another fix is found."""
    lock(project)
    if not (comment := queue(project).filter(pk=comment_id).first()):
        raise Conflict(tr("This comment is not waiting for a second look."))
    seen = unseen_fixes(project, comment)
    SecondLook.objects.bulk_create(SecondLook(fix=fix, comment=comment) for fix in seen)
    reason = tr(
        "Second look, after the fix in {commit}. {reason}", commit=seen[0].commit[:12], reason=reason
    ).strip()
    if label == comment.label:
        Event.objects.create(
            project=project,
            actor=by,
            action=mark("let a label stand"),
            comment_id=comment_id,
            detail={"PR": comment.pull.pr_id, "label": label},
            reason=reason,
        )
        return
    target = fixes.as_it_is(project, comment.pull_id, by)
    correct_label(target=target, comment=comment_id, label=label, reason=reason, **grades)
    if label in ("P", "H"):
        fixes.credit(seen[0], comment_id, by)
