"""Masking records on their way in."""

from collections import defaultdict
from collections.abc import Iterable, Set
from operator import attrgetter
from typing import Any, cast

from msgspec.structs import replace

from annotation.corpus.records import Comment, Dataset, Defect, Problem, PullRequest, Record
from annotation.corpus.redaction import high_risk, registry
from annotation.corpus.redaction.masking.keys import hide_keys
from annotation.corpus.redaction.masking.spelling import as_stored
from annotation.corpus.redaction.models import KnownValues, Redaction
from annotation.corpus.redaction.policy import known_values, masker_for, masker_of, policy_of
from annotation.corpus.redaction.reading import held
from annotation.corpus.redaction.sweep import Sweep, remember
from annotation.projects.db import bulk
from annotation.projects.models import Project

_RULES = attrgetter("key", "kinds_off", "rules")


class Masked:
    """A dataset under the project's rules. Making one only reads, and needs no lock."""

    def __init__(self, project: Project, dataset: Dataset, *, relabel: bool) -> None:
        self.project, self.dataset, self.relabel = project, dataset, relabel
        self.policy = policy_of(project)
        self.masker = masker_for(self.policy)
        self.raw: dict[str, list[Record]] = defaultdict(list)
        placed: list[PullRequest | Comment | Defect] = [*dataset.prs, *dataset.comments, *dataset.defects]
        for record in placed:
            self.raw[record.pr_id].append(record)

        self.known = known_values(project, self.raw)
        self.masked: dict[str, list[Record]] = {}
        self.learnt: dict[str, set[str]] = {}
        for pr_id, records in self.raw.items():
            values = set(self.known.get(pr_id, ()))
            self.masked[pr_id] = self.masker.pull(records, values)
            if values != self.known.get(pr_id, set()):
                self.learnt[pr_id] = values
        self._match_stored(self.raw.keys() - self.learnt.keys())

    def diffs(self) -> list[str]:
        return [pr.diff for pr, *_ in self.masked.values() if isinstance(pr, PullRequest) and pr.diff]

    def settle_rules(self) -> None:
        """With the project locked: new rules mask what is stored first, or it would differ from its file."""
        if Redaction.objects.get_or_create({"key": self.policy.key}, project=self.project)[0].pending:
            Sweep(self.project).everything()

    def is_current(self) -> bool:
        then, now = (_RULES(policy) for policy in (self.policy, policy_of(self.project)))
        return then == now and self.known == known_values(self.project, self.raw)

    def admit(self) -> Dataset:
        """With the project locked: store what masking has learnt, and give the masked copy."""
        project, dataset, sweep = self.project, self.dataset, Sweep(self.project)
        sweep.masker = self.masker
        remember(project, self.learnt)
        high_risk.follow_paths(project, sweep.policy, self.masker, arriving=True)
        # What a PR has stored may name the participants and secrets that have only now become known.
        for some in bulk.chunks(self.learnt):
            sweep.pulls(project.pulls.filter(pr_id__in=some))
        if sweep.changed:
            sweep.copies()
        self._match_stored(self.learnt.keys())

        rest = {pr_id: iter(records) for pr_id, records in self.masked.items()}

        def in_order(records: Iterable[Any]) -> list[Any]:
            return [next(rest[record.pr_id]) for record in records]

        prs, comments, defects = in_order(dataset.prs), in_order(dataset.comments), in_order(dataset.defects)
        defects += [added for records in rest.values() for added in records]
        runs = [self.masker.record(run) for run in dataset.runs]
        return replace(dataset, prs=prs, comments=comments, defects=defects, runs=runs)

    def _match_stored(self, pr_ids: Set[str]) -> None:
        """Records take the masks and keys of their stored selves."""
        new = set(pr_ids)
        for some in bulk.chunks(pr_ids):
            for pull in held(self.project.pulls.filter(pr_id__in=some)):
                self._match(pull.pr_id, pull.records)
                new.remove(pull.pr_id)
        for pr_id in new:
            self._match(pr_id, [])

    def _match(self, pr_id: str, stored: list[Record]) -> None:
        """On a PR that is not yet judged, the records keep the links that their raw wording gives."""
        raw, masked, marks = self.raw[pr_id], self.masked[pr_id], self.masker.marks
        if stored:
            masked = as_stored(stored, raw, masked, marks)
        judged = any(isinstance(record, Defect) or getattr(record, "label", None) for record in stored)
        if not (judged or self.relabel) and masked != raw:
            for keeper in registry.keepers.all():
                masked = keeper(raw, masked, False)
        self.masked[pr_id] = hide_keys(masked, marks, stored)


def safe_texts(project: Project, texts: Iterable[str]) -> dict[str, str]:
    """For notes and errors that are stored, since they quote input that was never masked, of any PR."""
    if not (raw := list(set(texts))):
        return {}
    known = set().union(*KnownValues.objects.filter(project=project).values_list("placeholders", flat=True))
    quotes: list[Record] = [Comment(pr_id="", reviewer="", original_comment=text) for text in raw]
    masked = masker_of(project).pull(quotes, known)
    return {text: cast(Comment, quote).original_comment for text, quote in zip(raw, masked, strict=True)}


def safe_problems(project: Project, problems: list[Problem]) -> list[Problem]:
    """They must have been worded while `quoting_whole_values`."""
    safe = safe_texts(project, (text for p in problems for text in (p.file, p.field, p.message)))
    return [Problem(safe[p.file], p.row, safe[p.field], safe[p.message]) for p in problems]
