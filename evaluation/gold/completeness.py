"""A PR is complete when it has a diff, a human review and an outcome."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.corpus import admission
from annotation.corpus.models import Comment, Defect, PullRequest
from annotation.language import mark, tr
from annotation.projects.models import Project

PARTS = {"has_diff": "diff", "has_review": "human review", "has_outcome": "outcome"}
WITHOUT = {"diff": mark("no diff"), "human review": mark("no human review"), "outcome": mark("no outcome")}
COMPLETE = Q(**dict.fromkeys(PARTS, True))


def with_parts(project: Project, pulls: QuerySet[PullRequest]) -> QuerySet[PullRequest]:
    """Adds each of `PARTS`. A review that found nothing counts, be it only an excluded "LGTM"."""
    humans = list(admission.gold_runs(project).filter(kind="human"))
    raised = Defect.objects.filter(pull=OuterRef("pk"), source="human_review", from_comments=False)
    return pulls.annotate(
        has_diff=Q(diff_digest__isnull=False),
        has_review=Q(Exists(Comment.objects.filter(pull=OuterRef("pk"), run__in=humans)))
        | Q(Exists(raised))
        | Q(pr_id__in={pr_id for run in humans for pr_id in run.pr_ids or ()}),
        has_outcome=Q(outcome__isnull=False, outcome__in=("merged", "rejected")),
    )


def lacks(pull: PullRequest) -> list[str]:
    """For a PR that came through `with_parts`."""
    return [part for name, part in PARTS.items() if not getattr(pull, name)]


def lacks_in_words(pull: PullRequest) -> list[str]:
    return [tr(WITHOUT[part]) for part in lacks(pull)]
