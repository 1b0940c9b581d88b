"""The gold set's PRs as a list, read from the index."""

from django.db.models import Count, F, Q, QuerySet

from annotation.corpus import admission
from annotation.corpus.models import PullRequest
from annotation.projects.models import Project
from evaluation.gold.completeness import COMPLETE, with_parts

FILTERS = {
    "all": Q(),
    "unconfirmed": Q(summary__unconfirmed__gt=0),
    "incomplete": ~COMPLETE,
    "retired": Q(retired__isnull=False),
}


def listed(project: Project, show: str = "all", search: str = "") -> QuerySet[PullRequest]:
    """`defect_count` and `unconfirmed_links` are None for a PR that has yet to be scored."""
    pulls = _gold(project).filter(FILTERS[show])
    if search:
        pulls = pulls.filter(Q(pr_id__icontains=search) | Q(title__icontains=search))
    standing = F("summary__unverified") + F("summary__verified")
    counted = pulls.annotate(defect_count=standing, unconfirmed_links=F("summary__unconfirmed"))
    return counted.only("project", "pr_id", "title", "retired").order_by("id")


def counts(project: Project) -> dict[str, int]:
    found = _gold(project).aggregate(
        **{f"n_{show}": Count("id", filter=q or None) for show, q in FILTERS.items()}
    )
    return {show: found[f"n_{show}"] for show in FILTERS}


def next_unconfirmed(project: Project, after: int) -> int | None:
    """The next PR with unconfirmed links. After the last comes the first."""
    waiting = admission.gold_pulls(project).filter(FILTERS["unconfirmed"]).order_by("id")
    pks = waiting.values_list("id", flat=True)
    return pks.filter(id__gt=after).first() or pks.first()


def _gold(project: Project) -> QuerySet[PullRequest]:
    return with_parts(project, admission.gold_pulls(project))
