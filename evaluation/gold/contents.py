"""A project's records: all, the gold set, or the listed defects. Scoring and exports read them from here."""

from collections.abc import Iterator
from dataclasses import dataclass
from sys import intern
from typing import Self, cast

import msgspec
from django.db.models import QuerySet

from annotation.corpus import admission, models, records, stored
from annotation.projects.models import Project
from annotation.vocabulary import Side


def comments_on(
    project: Project, runs: QuerySet[models.Run], pulls: QuerySet[models.PullRequest]
) -> QuerySet[models.Comment]:
    # PostgreSQL hashes a NOT IN. As joins, it may try every run and PR on each comment, for minutes.
    others = project.pulls.exclude(pk__in=pulls)
    return project.comments.filter(run__in=list(runs.values_list("pk", flat=True))).exclude(pull__in=others)


def lean(comment: records.Comment) -> records.Comment:
    """With one copy of each text that many comments share, they take less memory and compare faster."""
    comment.pr_id, comment.reviewer = intern(comment.pr_id), intern(comment.reviewer)
    comment.file_path = comment.file_path and intern(comment.file_path)
    comment.side = cast(Side, intern(comment.side))
    return comment


@dataclass
class Contents:
    pulls: QuerySet[models.PullRequest]
    comments: QuerySet[models.Comment]
    defects: QuerySet[models.Defect]
    runs: list[records.Run]

    @classmethod
    def everything(cls, project: Project) -> Self:
        runs = list(stored.runs(project.runs.all()))
        founded = any(run.admitted for run in runs)
        in_progress = admission.runs_in_progress(project)
        if not founded:  # an import would let a run with some labels found it
            in_progress = in_progress.filter(pk__in=project.comments.exclude(label=None).values("run"))
        waiting = set(in_progress.values_list("reviewer", flat=True))
        for run in runs:
            if not (run.admitted or run.reviewer in waiting):
                run.admitted = None  # there is no gold set yet, or the run has said nothing
        defects = models.Defect.objects.filter(pull__project=project)
        return cls(project.pulls.all(), project.comments.all(), defects, runs)

    @classmethod
    def gold(cls, project: Project, among: QuerySet[models.PullRequest] | None = None) -> Self:
        pulls = admission.gold_pulls(project)
        if among is not None:
            pulls &= among
        runs = admission.gold_runs(project) if pulls.exists() else project.runs.none()
        comments = comments_on(project, runs, pulls)
        records_of_runs = [msgspec.structs.replace(run, admitted=None) for run in stored.runs(runs)]
        return cls(pulls, comments, models.Defect.objects.filter(pull__in=pulls), records_of_runs)

    @classmethod
    def listed(cls, project: Project) -> Self:
        """The PRs with a listed defect, and no run. Of any other PR nobody has said that it has none."""
        defects = models.Defect.objects.filter(pull__project=project)
        pulls = project.pulls.filter(
            pk__in=defects.filter(withdrawn=None, from_comments=False).values("pull")
        )
        return cls(pulls, project.comments.none(), defects.filter(pull__in=pulls), [])

    def files(self) -> dict[str, Iterator[records.Record]]:
        return {
            "prs.jsonl": stored.pulls(self.pulls),
            "comments.jsonl": (comment for _, comment in stored.comments(self.comments)),
            "defects.jsonl": stored.defects(self.defects),
            "runs.jsonl": iter(self.runs),
        }

    def dataset(self) -> records.Dataset:
        """With only the fields that scoring reads."""
        return records.Dataset(
            prs=list(stored.pulls(self.pulls, whole=False)),
            comments=[lean(comment) for _, comment in stored.comments(self.comments, whole=False)],
            defects=list(stored.defects(self.defects)),
            runs=self.runs,
        )
