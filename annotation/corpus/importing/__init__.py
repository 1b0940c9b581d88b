"""The one way into a project. An import is all or nothing, and never overwrites what people decided."""

from django.db import transaction

from annotation.corpus import admission
from annotation.corpus.formats import resolve_paths
from annotation.corpus.importing.comments import merge_comments
from annotation.corpus.importing.defects import merge_defects
from annotation.corpus.importing.following import Follower
from annotation.corpus.importing.merge import Merge, Summary
from annotation.corpus.importing.paths import stored_paths
from annotation.corpus.importing.pulls import merge_pulls, slices
from annotation.corpus.importing.runs import founding_runs, merge_runs
from annotation.corpus.importing.unchanged import Unchanged
from annotation.corpus.records import BadInput, Dataset
from annotation.corpus.redaction.incoming import Masked
from annotation.language import mark
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, User

__all__ = ["Import", "Summary", "import_dataset"]


def import_dataset(
    *, project: Project, dataset: Dataset, by: User | None, relabel: bool = False, dry_run: bool = False
) -> Summary:
    """With `relabel`, the records' labels are dropped so that people label those comments afresh."""
    return Import(project, dataset, relabel=relabel).store(by=by, dry_run=dry_run)


class Import:
    """Making one does all that needs no lock, since on SQLite every other writer waits for `store`."""

    def __init__(self, project: Project, dataset: Dataset, *, relabel: bool) -> None:
        self.project, self.dataset, self.relabel = project, dataset, relabel
        self._prepare()

    def _prepare(self) -> None:
        self._revision = Project.objects.values_list("revision", flat=True).get(pk=self.project.pk)
        self._unchanged = Unchanged(self.project, self.dataset, relabel=self.relabel)
        self._masked = Masked(self.project, self._unchanged.rest, relabel=self.relabel)
        self._slices = {diff: slices(diff) for diff in self._masked.diffs()}

    @transaction.atomic
    def store(self, *, by: User | None, dry_run: bool = False) -> Summary:
        lock(project := self.project)
        self._masked.settle_rules()
        if self._revision != project.revision or not self._masked.is_current():
            self._prepare()
        dataset = self._masked.admit()
        resolve_paths(dataset, lambda pr_ids: stored_paths(project, pr_ids))
        merge = self._merge(dataset)
        if merge.problems:
            raise BadInput(merge.problems)

        if dry_run:
            transaction.set_rollback(True)
        elif counts := merge.summary.changes():
            Event.objects.create(project=project, actor=by, action=mark("imported"), detail=counts)
            admission.admit_first(project, founding_runs(merge, dataset))
            admission.gold_changed(project)
        return merge.summary

    def _merge(self, dataset: Dataset) -> Merge:
        merge, relabel = Merge(self.project, self._unchanged.summary, self._slices), self.relabel
        merge_pulls(merge, dataset, self._unchanged.pr_ids)
        merge_runs(merge, dataset)
        follower = Follower(self.project)
        merge.summary.comments_followed = follower.follow_stored()
        merge.summary.revisions_not_compared = len(follower.uncompared())
        merge_comments(
            merge, [follower.incoming(c, relabel=relabel) for c in dataset.comments], relabel=relabel
        )
        merge_defects(merge, dataset.defects)
        return merge
