"""What the drafts would mask in the stored records."""

import time
from collections import Counter
from dataclasses import dataclass, field

from annotation.corpus.records import Record
from annotation.corpus.redaction.masking.masker import texts_of
from annotation.corpus.redaction.masking.placeholders import PLACEHOLDER, kind_of
from annotation.corpus.redaction.policy import masker_for, policy_of
from annotation.corpus.redaction.reading import held
from annotation.projects.models import Project

MOST_VALUES = 100
AROUND = 50  # characters of an example


@dataclass
class Found:
    value: str
    placeholder: str
    kind: str
    pr_id: str
    before: str  # the example's text on either side, masked
    after: str
    count: int = 0


@dataclass
class Preview:
    prs: int
    prs_read: int = 0
    records: int = 0
    values: int = 0
    paths: int = 0
    found: list[Found] = field(default_factory=list)  # the most frequent first
    names_kept: list[str] = field(default_factory=list)  # identities that a rule matches


def preview(project: Project, *, seconds: float | None = None) -> Preview:
    """With `seconds`, of as many PRs as can be read in that time."""
    policy, prs = policy_of(project), project.pulls.count()
    if all(entry["applied"] for entry in policy.rules):
        return Preview(prs, prs_read=prs)
    masker, start = masker_for(policy, drafts=True), time.monotonic()
    result, counts, found = Preview(prs), Counter[str](), dict[str, Found]()
    names = {project.name, *project.categories, *project.runs.values_list("reviewer", flat=True)}
    for pull in held(project.pulls.all()):
        for record in pull.records:
            names.update(
                getattr(record, name, None) for name in ("pr_id", "repository", "defect_id", "category")
            )
            if (masked := masker.record(record)) is not record:
                result.records += 1
                text = _text(masked)
                new = Counter(PLACEHOLDER.findall(text)) - Counter(PLACEHOLDER.findall(_text(record)))
                counts.update(new)
                for mark in new.keys() - found.keys():
                    left, _, right = text.partition(mark)
                    around = left.rpartition("\n")[2][-AROUND:].lstrip(), right.partition("\n")[0][:AROUND]
                    found[mark] = Found(
                        masker.marks.values[mark][:200], mark, kind_of(mark), pull.pr_id, *around
                    )
            if seconds and time.monotonic() - start > seconds:
                break
        else:
            result.prs_read += 1
            continue
        break
    for mark, count in counts.most_common(MOST_VALUES):
        found[mark].count = count
        result.found.append(found[mark])
    result.values, result.paths = len(counts), sum(old != new for old, new in masker.paths.items())
    result.names_kept = sorted(name for name in names if name and masker.value(name) != name)[:20]
    return result


def _text(record: Record) -> str:
    return "\n".join([*texts_of(record), getattr(record, "file_path", None) or ""])
