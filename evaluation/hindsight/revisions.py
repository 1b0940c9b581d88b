"""Where a project's runs reviewed other commits, and how much of that has been compared."""

from collections import Counter
from typing import Any

from django.db.models import Count, Q

from annotation.corpus.importing.following import Follower
from annotation.corpus.staleness import STALE
from annotation.projects.models import Project


def runs_on_other_commits(project: Project) -> list[dict[str, Any]]:
    follower = Follower(project)
    prs = Counter(reviewer for reviewer, _ in follower.comparisons)
    rows: dict[str, Any] = {
        name: {"reviewer": name, "prs": count, "not_compared": []} for name, count in sorted(prs.items())
    }
    for reviewer, pr_id in follower.uncompared():
        rows[reviewer]["not_compared"].append(pr_id)
    counts = project.runs.filter(reviewer__in=prs).values("reviewer")
    for row in counts.annotate(
        comments_moved=Count(
            "comments", filter=Q(comments__followed_from__isnull=False, comments__excluded=None)
        ),
        comments_stale=Count("comments", filter=Q(comments__excluded=STALE)),
    ):
        rows[row["reviewer"]].update(row)
    return list(rows.values())
