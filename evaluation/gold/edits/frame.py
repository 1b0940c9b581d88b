"""What surrounds every edit: the lock, the check for a stale page, the history and the rescoring."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from annotation.corpus import admission, records, stored
from annotation.corpus.models import Comment, Defect
from annotation.corpus.redaction.policy import masker_of
from annotation.corpus.redaction.sweep import Sweep
from annotation.language import mark, tr
from annotation.projects.db import bulk
from annotation.projects.errors import Conflict
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, User
from evaluation.gold import index
from evaluation.gold.links import keep_links
from evaluation.gold.sheet import Sheet
from evaluation.scoring import ScoredComment, ScoredDefect
from evaluation.scoring.linking import propose_id
from evaluation.scoring.places import place_of

STALE = mark(
    "This PR has changed since you loaded it, so nothing was saved. Load it again and have another look."
)


@dataclass(frozen=True)
class Target:
    project: Project
    pull_id: int
    version: str  # of the sheet that the person saw
    by: User | None  # None: a command


@dataclass
class Edit:
    sheet: Sheet  # as it was before
    by: User | None

    def defect(self, defect_id: str, field: str = "defect_id") -> ScoredDefect:
        if defect_id not in self.sheet.defects:
            raise ValidationError({field: tr("This PR has no such defect.")})
        return self.sheet.defects[defect_id]

    def comment(self, pk: int, field: str = "comment") -> ScoredComment:
        if pk not in self.sheet.comments:
            raise ValidationError({field: tr("The gold set has no such comment on this PR.")})
        return self.sheet.comments[pk]

    def change(self, defect_id: str, **values: Any) -> None:
        """A defect that is known through its comments gets a row that takes nothing from them."""
        values["revised"] = True
        if not self.sheet.pull.defects.filter(defect_id=defect_id).update(**values):
            self.sheet.pull.defects.create(defect_id=defect_id, **{"from_comments": True, **values})

    def link(self, comment_ids: Iterable[int], defect_id: str | None) -> None:
        state = None if defect_id else "confirmed"
        for pks in bulk.chunks(comment_ids):
            Comment.objects.filter(pk__in=pks).update(defect_id=defect_id, link_state=state, revised=True)

    def unused_id(self, like: records.Comment | records.Defect, text: str) -> str:
        pull = self.sheet.pull
        taken = {
            pk for rows in (pull.defects, pull.comments) for pk in rows.values_list("defect_id", flat=True)
        }
        return propose_id((place_of(like), text), taken)

    def record(self, action: str, *, reason: str = "", comment_id: int | None = None, **detail: Any) -> None:
        detail, reason = masker_of(self.sheet.project).value((detail, reason))
        Event.objects.create(
            project=self.sheet.project,
            actor=self.by,
            action=action,
            comment_id=comment_id,
            detail={"PR": self.sheet.pull.pr_id, **detail},
            reason=reason,
        )


@contextmanager
def editing(target: Target) -> Iterator[Edit]:
    project = target.project
    with transaction.atomic():
        lock(project)
        before = Sheet.read(project, target.pull_id)
        if before.version != target.version:
            raise Conflict(tr(STALE))
        # Proposals depend on one another, so deciding on one could shift others that nobody touched.
        keep_links(before.comments)
        yield (edit := Edit(before, target.by))
        Sweep(project).pulls(project.pulls.filter(pk=target.pull_id))  # what the person has just typed
        after = Sheet.read(project, target.pull_id)
        if orphans := [defect for name, defect in before.defects.items() if name not in after.defects]:
            for defect in orphans:
                _settle_orphan(edit, defect)
            after = Sheet.read(project, target.pull_id)
        admission.gold_changed(project)
        index.refresh(project, after.pull, after.linked)


def _settle_orphan(edit: Edit, defect: ScoredDefect) -> None:
    """It has lost its last P. Only a reproduction shows that it is real all the same."""
    pull = edit.sheet.pull
    row = Defect.objects.filter(pull=pull, defect_id=defect.defect_id)
    if row.exclude(merged_into=None).exists():
        return
    if defect.verified:
        row.update(**stored.columns(defect, stored.DEFECT), revised=True)
    else:
        row.delete()
        hints = pull.comments.filter(pk__in=list(edit.sheet.on(defect.defect_id)), defect_id=defect.defect_id)
        hints.update(defect_id=None, link_state="proposed", revised=True)
