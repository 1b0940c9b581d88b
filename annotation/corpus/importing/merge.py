from dataclasses import asdict, dataclass, field
from typing import Any

from annotation.corpus.records import Origin, Problem, Record
from annotation.projects.models import Project


@dataclass
class Summary:
    prs_added: int = 0
    prs_updated: int = 0
    runs_added: int = 0
    runs_updated: int = 0
    comments_added: int = 0
    comments_updated: int = 0
    labels_added: int = 0
    defects_added: int = 0
    defects_updated: int = 0
    comments_unchanged: int = 0
    corrections_kept: int = 0  # records that differ from what a lead has since decided on the site
    prs_without_diff: int = 0
    comments_followed: int = 0  # stored earlier, and now moved to the pinned revision or left out as stale
    revisions_not_compared: int = 0  # a run reviewed another commit of a PR, and no clone has shown it yet

    def changes(self) -> dict[str, int]:
        return {name: n for name, n in asdict(self).items() if n and name.endswith(("_added", "_updated"))}

    def lines(self) -> list[str]:
        counts = [
            f"{name.replace('_', ' ').replace('prs', 'PRs')}: {n:,}" for name, n in asdict(self).items() if n
        ]
        return counts if self.changes() else ["nothing new", *counts]


@dataclass
class Merge:
    """An import under way."""

    project: Project
    summary: Summary = field(default_factory=Summary)
    problems: list[Problem] = field(default_factory=list)
    pull_ids: dict[str, int] = field(default_factory=dict)
    run_ids: dict[str, int] = field(default_factory=dict)
    runs_with_labels: set[int] = field(default_factory=set)

    def refuse(self, record: Record, field_name: str, message: str) -> None:
        file, row = record.origin or Origin("input", 0)
        name = "line_range" if field_name.startswith("line_") else field_name
        self.problems.append(Problem(file, row, name, message))


def differences(stored: dict[str, Any], incoming: dict[str, Any]) -> dict[str, Any]:
    """What a record states differently. A field that it leaves out takes nothing away."""
    if incoming["extra"] and stored["extra"]:
        incoming = {**incoming, "extra": {**stored["extra"], **incoming["extra"]}}
    return {
        name: value
        for name, value in incoming.items()
        if value not in (None, False) and value != stored[name]
    }
