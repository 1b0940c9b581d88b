"""Masking what is stored. Call with the project locked, so that all of it changes at once."""

from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import Q, QuerySet

from annotation.corpus import admission, models, records, stored
from annotation.corpus.formats.diffs import diff_digest, split_diff
from annotation.corpus.redaction import high_risk, registry
from annotation.corpus.redaction.masking.keys import hide_keys
from annotation.corpus.redaction.masking.masker import Masker
from annotation.corpus.redaction.models import KnownValues
from annotation.corpus.redaction.policy import known_values, masker_for, stored_policy
from annotation.corpus.redaction.reading import Held, held
from annotation.projects.db import bulk
from annotation.projects.models import Job, Project
from annotation.projects.projects import figures_changed


class Sweep:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.policy = stored_policy(project)
        self.masker: Masker = masker_for(self.policy)
        self.changed = 0  # records

    def everything(self) -> None:
        project = self.project
        self.pulls(project.pulls.all())
        high_risk.follow_paths(project, self.policy, self.masker, arriving=False)
        self.rows(project.runs.all(), "extra")
        self.rows(Project.objects.filter(pk=project.pk), "guideline")
        for field in ("params", "result", "error"):
            self.rows(project.jobs.exclude(state__in=Job.UNFINISHED), field, mask=self.values)
        self.policy.pending = False
        self.copies()

    def copies(self) -> None:
        """What other apps keep of the records. Whoever read them before this must read again."""
        for holder in registry.holders.all():
            holder(self)
        figures_changed(self.project)
        self.project.refresh_from_db()
        self.policy.masked_at = self.project.revision
        self.policy.save(update_fields=["pending", "masked_at"])

    def values(self, value: Any) -> Any:
        """JSON whose keys a program reads."""
        if type(value) is dict:
            return {key: self.values(item) for key, item in value.items()}
        return [*map(self.values, value)] if type(value) is list else self.masker.value(value)

    def rows(self, rows: QuerySet[Any], field: str, mask: Callable[[Any], Any] | None = None) -> None:
        mask = mask or self.masker.value
        filled = rows.exclude(Q(**{field: ""})).values_list(field, "pk").iterator()
        changes = [(masked, pk) for value, pk in filled if (masked := mask(value)) != value]
        bulk.update(rows.model, [field], changes)

    def pull(self, pr_id: str, own: list[records.Record]) -> list[records.Record]:
        """Any records, with what is known in that PR."""
        return self.masker.pull(own, known_values(self.project, [pr_id]).get(pr_id, set()))

    def pulls(self, pulls: QuerySet[models.PullRequest]) -> None:
        known = known_values(self.project, pulls.values_list("pr_id", flat=True))
        gold = set((admission.gold_pulls(self.project) & pulls).values_list("pk", flat=True))
        admitted = set(self.project.runs.filter(admitted=True).values_list("reviewer", flat=True))
        released = set(pulls.filter(released=True).values_list("pk", flat=True))
        for pull in held(pulls):
            values = set(known.get(pull.pr_id, ()))
            after = self.masker.pull(pull.records, values)
            if values != known.get(pull.pr_id, set()):
                remember(self.project, {pull.pr_id: values})
            if after == pull.records:
                continue
            if pull.pk in gold:
                after = _kept(pull.records, after, admitted)
            if pull.pk not in released:  # a release's hash covers its keys
                after = hide_keys(after, self.masker.marks)
            self._write(pull, after)

    def _write(self, pull: Held, after: list[records.Record]) -> None:
        comments = []
        for index, record in enumerate(after):
            if index < len(pull.records) and record == pull.records[index]:
                continue
            self.changed += 1
            if isinstance(record, records.Comment):
                comments.append([*stored.comment_row(record), pull.comment_pks[index - 1]])
            elif isinstance(record, records.Defect):
                values = stored.columns(record, stored.DEFECT)
                models.Defect.objects.update_or_create(values, pull_id=pull.pk, defect_id=record.defect_id)
            elif isinstance(record, records.PullRequest):
                _write_pr(pull.pk, record)
        bulk.update(models.Comment, stored.COMMENT, comments)


def remember(project: Project, known: dict[str, set[str]]) -> None:
    for some in bulk.chunks(known):
        KnownValues.objects.filter(project=project, pr_id__in=some).delete()
    rows = ((project.pk, pr_id, sorted(values)) for pr_id, values in known.items())
    bulk.insert(KnownValues, ["project_id", "pr_id", "placeholders"], rows)


def _kept(
    before: list[records.Record], after: list[records.Record], runs: Iterable[str]
) -> list[records.Record]:
    """Only the gold set's records have figures to keep."""
    scored = [n for n, r in enumerate(before) if not isinstance(r, records.Comment) or r.reviewer in runs]
    kept = [after[n] for n in scored]
    for keeper in registry.keepers.all():
        kept = keeper([before[n] for n in scored], kept, True)
    by_index = dict(zip(scored, kept, strict=False))
    return [by_index.get(n, record) for n, record in enumerate(after)] + kept[len(scored) :]


def _write_pr(pk: int, pr: records.PullRequest) -> None:
    values = stored.columns(pr, (*stored.PR_FACTS, *stored.PR_TEXT))
    models.PullRequest.objects.filter(pk=pk).update(**values, diff_digest=diff_digest(pr.diff))
    for position, (file, patch) in enumerate(split_diff(pr.diff or "")):
        row = models.DiffFile.objects.filter(pull=pk, position=position)
        row.exclude(patch=patch).update(path=file.path, old_path=file.old_path, patch=patch)
