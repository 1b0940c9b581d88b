"""Reading a release. Its records give its figures, whatever has been corrected since."""

from collections.abc import Iterator

import msgspec
from django.db.models import QuerySet

from annotation.corpus import records, stored
from annotation.corpus.models import Comment, PullRequest
from annotation.projects.db import bulk
from annotation.projects.models import Project
from evaluation.gold.frozen import Frozen, FrozenPull
from evaluation.gold.models import Release
from evaluation.scoring import Settings

PULLS_AT_ONCE = 200


def newest_first(project: Project) -> QuerySet[Release]:
    return project.releases.defer("report", "guideline", "runs").order_by("-id")


def release_dataset(release: Release) -> records.Dataset:
    """With only the fields that scoring reads."""
    return thaw(release).dataset()


def release_settings(release: Release) -> Settings:
    return msgspec.convert(release.settings, Settings)


def thaw(release: Release) -> Frozen:
    return Frozen(list(_with_text(release)), _runs(release), release_settings(release), release.guideline)


def release_records(release: Release) -> dict[str, Iterator[records.Record]]:
    """The files of its export."""
    return {
        "prs.jsonl": _whole_prs(release),
        "comments.jsonl": (comment for pull in _with_text(release) for comment in pull.comments.values()),
        "defects.jsonl": (defect for pulls in _chunks(release) for pull in pulls for defect in pull.defects),
        "runs.jsonl": iter(_runs(release)),
    }


def _runs(release: Release) -> list[records.Run]:
    return msgspec.convert(release.runs, list[records.Run])


def _chunks(release: Release) -> Iterator[list[FrozenPull]]:
    packed = release.pulls.order_by("pull").values_list("packed", flat=True)
    return bulk.chunks(map(FrozenPull.unpack, packed.iterator(PULLS_AT_ONCE)), PULLS_AT_ONCE)


def _with_text(release: Release) -> Iterator[FrozenPull]:
    for pulls in _chunks(release):
        comments = {pk: comment for pull in pulls for pk, comment in pull.comments.items()}
        rows = Comment.objects.filter(pull__in=[pull.pk for pull in pulls])
        for pk, text, extra in rows.values_list("id", "original_comment", "extra"):
            if pk in comments:
                comments[pk].original_comment, comments[pk].extra = text, extra or {}
        yield from pulls


def _whole_prs(release: Release) -> Iterator[records.PullRequest]:
    for pulls in _chunks(release):
        frozen = {pull.pr.pr_id: pull.pr for pull in pulls}
        for pr in stored.pulls(PullRequest.objects.filter(pk__in=[pull.pk for pull in pulls])):
            then = frozen[pr.pr_id]
            facts = {name: getattr(then, name) for name in stored.PR_FACTS}
            yield msgspec.structs.replace(pr, **facts, diff=pr.diff if then.files else None)
