"""Masking records on their way in."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, cast

from msgspec.structs import replace

from annotation.corpus.records import Comment, Dataset, Defect, Problem, PullRequest, Record
from annotation.corpus.redaction import high_risk, registry
from annotation.corpus.redaction.masking.spelling import as_stored
from annotation.corpus.redaction.models import KnownValues
from annotation.corpus.redaction.policy import known_values, masker_of
from annotation.corpus.redaction.reading import held
from annotation.corpus.redaction.sweep import Sweep, remember
from annotation.projects.db import bulk
from annotation.projects.models import Project


def redact(project: Project, dataset: Dataset, *, relabel: bool) -> Dataset:
    """A masked copy, in the same order. Call with the project locked."""
    sweep = Sweep(project)
    if sweep.policy.pending:  # or what is stored would differ from its own file, masked by the new rules
        sweep.everything()
        sweep = Sweep(project)
    raw: dict[str, list[Record]] = defaultdict(list)
    placed: list[PullRequest | Comment | Defect] = [*dataset.prs, *dataset.comments, *dataset.defects]
    for record in placed:
        raw[record.pr_id].append(record)

    known = known_values(project, raw)
    masked, learnt = {}, {}
    for pr_id, records in raw.items():
        values = set(known.get(pr_id, ()))
        masked[pr_id] = sweep.masker.pull(records, values)
        if values != known.get(pr_id, set()):
            learnt[pr_id] = values
    remember(project, learnt)
    high_risk.follow_paths(project, sweep.policy, sweep.masker, arriving=True)

    # What a PR has stored may name the participants and secrets that have only now become known.
    for some in bulk.chunks(learnt):
        sweep.pulls(project.pulls.filter(pr_id__in=some))
    if sweep.changed:
        sweep.copies()
    judged = _match_stored(sweep, raw, masked)
    for pr_id in () if relabel else raw.keys() - judged:
        if masked[pr_id] != raw[pr_id]:
            for keeper in registry.keepers.all():
                masked[pr_id] = keeper(raw[pr_id], masked[pr_id], False)

    rest = {pr_id: iter(records) for pr_id, records in masked.items()}

    def in_order(records: Iterable[Any]) -> list[Any]:
        return [next(rest[record.pr_id]) for record in records]

    prs, comments, defects = in_order(dataset.prs), in_order(dataset.comments), in_order(dataset.defects)
    defects += [added for records in rest.values() for added in records]
    runs = [sweep.masker.record(run) for run in dataset.runs]
    return replace(dataset, prs=prs, comments=comments, defects=defects, runs=runs)


def _match_stored(sweep: Sweep, raw: dict[str, list[Record]], masked: dict[str, list[Record]]) -> set[str]:
    """Give records the masks that their stored selves have. Returns the PRs that have labels or defects."""
    judged = set()
    for some in bulk.chunks(raw):
        for pull in held(sweep.project.pulls.filter(pr_id__in=some)):
            masked[pull.pr_id] = as_stored(
                pull.records, raw[pull.pr_id], masked[pull.pr_id], sweep.masker.marks
            )
            if any(isinstance(record, Defect) or getattr(record, "label", None) for record in pull.records):
                judged.add(pull.pr_id)
    return judged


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
