"""The one way into a project. An import is all or nothing, and never overwrites what people decided."""

from django.db import transaction

from annotation.corpus import admission
from annotation.corpus.formats import resolve_paths
from annotation.corpus.importing.comments import merge_comments
from annotation.corpus.importing.defects import merge_defects
from annotation.corpus.importing.following import Follower
from annotation.corpus.importing.merge import Merge, Summary
from annotation.corpus.importing.paths import stored_paths
from annotation.corpus.importing.pulls import merge_pulls
from annotation.corpus.importing.runs import founding_runs, merge_runs
from annotation.corpus.records import BadInput, Dataset
from annotation.corpus.redaction.incoming import redact
from annotation.language import mark
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, User

__all__ = ["Summary", "import_dataset"]


@transaction.atomic
def import_dataset(
    *, project: Project, dataset: Dataset, by: User | None, relabel: bool = False, dry_run: bool = False
) -> Summary:
    """With `relabel`, the records' labels are dropped so that people label those comments afresh."""
    lock(project)
    dataset = redact(project, dataset, relabel=relabel)
    resolve_paths(dataset, lambda pr_ids: stored_paths(project, pr_ids))
    merge = Merge(project)
    merge_pulls(merge, dataset)
    merge_runs(merge, dataset)
    follower = Follower(project)
    merge.summary.comments_followed = follower.follow_stored()
    merge.summary.revisions_not_compared = len(follower.uncompared())
    merge_comments(merge, [follower.incoming(c, relabel=relabel) for c in dataset.comments], relabel=relabel)
    merge_defects(merge, dataset.defects)
    if merge.problems:
        raise BadInput(merge.problems)
    if dry_run:
        transaction.set_rollback(True)
    elif counts := merge.summary.changes():
        Event.objects.create(project=project, actor=by, action=mark("imported"), detail=counts)
        admission.admit_first(project, founding_runs(merge, dataset))
        admission.gold_changed(project)
    return merge.summary
