"""Scoring files knows no project's rules, so it cannot tell that a raw path and a masked one are the same."""

import glob
from collections import defaultdict
from fnmatch import fnmatchcase

from annotation.corpus.records import BadInput, Comment, Dataset, Defect, Problem
from annotation.corpus.redaction.masking.placeholders import OPEN, PLACEHOLDER
from annotation.language import mark, tr

MASKED_THERE = mark(
    "the gold set has this as {path}. "
    "Import the run into the project, which masks it alike, and score it there or from a new export"
)


def refuse_raw_beside_masked(dataset: Dataset, *, reads_a_clone: bool) -> None:
    """Scored as they are, such comments would match no defect, and such defects never be stale."""
    placed: list[Comment | Defect] = [*dataset.defects, *dataset.comments]
    masked: dict[str, set[str]] = defaultdict(set)
    for record in placed:
        if record.file_path and OPEN in record.file_path:
            masked[record.pr_id].add(record.file_path)
    if masked and reads_a_clone:
        message = tr(
            "{pr_id} has masked paths, which no clone has. Use `reviewbench drift` on the project",
            pr_id=min(masked),
        )
        raise BadInput([Problem("--repo", None, "", message)])
    changed = {(pr.pr_id, file.path) for pr in dataset.prs if pr.pr_id in masked for file in pr.files}
    problems = [
        c.problem("file_path", tr(MASKED_THERE, path=path))
        for c in dataset.comments
        if c.pr_id in masked
        and c.file_path
        and OPEN not in c.file_path
        and (c.pr_id, c.file_path) not in changed
        for path in sorted(masked[c.pr_id])
        if not c.label and _may_hide(path, c.file_path)
    ]
    if problems:
        raise BadInput(problems)


def _may_hide(masked: str, raw: str) -> bool:
    literals = PLACEHOLDER.split(masked)[::2]
    return fnmatchcase(raw, "*" + "?*".join(map(glob.escape, literals)))
