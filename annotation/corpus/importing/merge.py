from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from annotation.corpus.records import ChangedFile, Problem, Record
from annotation.language import mark, tr
from annotation.projects.models import Event, Project

# Lines of the history that an import must not undo.
RESTORED, KIND_CHANGED = "restored", mark("changed a run")
_LINES = {
    "prs_added": mark("PRs added: {n:,}"),
    "prs_updated": mark("PRs updated: {n:,}"),
    "runs_added": mark("runs added: {n:,}"),
    "runs_updated": mark("runs updated: {n:,}"),
    "comments_added": mark("comments added: {n:,}"),
    "comments_updated": mark("comments updated: {n:,}"),
    "labels_added": mark("labels added: {n:,}"),
    "defects_added": mark("defects added: {n:,}"),
    "defects_updated": mark("defects updated: {n:,}"),
    "comments_unchanged": mark("comments unchanged: {n:,}"),
    "labels_kept": mark("labels kept: {n:,}"),
    "corrections_kept": mark("corrections kept: {n:,}"),
    "prs_without_diff": mark("PRs without diff: {n:,}"),
    "comments_followed": mark("comments followed: {n:,}"),
    "revisions_not_compared": mark("revisions not compared: {n:,}"),
}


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
    labels_kept: int = 0  # gold already, so `relabel` left them
    corrections_kept: int = 0  # records that differ from what a lead has since decided on the site
    prs_without_diff: int = 0
    comments_followed: int = 0  # stored earlier, and now moved to the pinned revision or left out as stale
    revisions_not_compared: int = 0  # a run reviewed another commit of a PR, and no clone has shown it yet

    def changes(self) -> dict[str, int]:
        return {name: n for name, n in asdict(self).items() if n and name.endswith(("_added", "_updated"))}

    def lines(self) -> list[str]:
        counts = [tr(_LINES[name], n=n) for name, n in asdict(self).items() if n]
        return counts if self.changes() else [tr("nothing new"), *counts]


@dataclass
class Merge:
    """An import under way."""

    project: Project
    summary: Summary = field(default_factory=Summary)
    slices: dict[str, list[tuple[ChangedFile, int]]] = field(default_factory=dict)  # of diffs, cut beforehand
    problems: list[Problem] = field(default_factory=list)
    pull_ids: dict[str, int] = field(default_factory=dict)
    run_ids: dict[str, int] = field(default_factory=dict)
    runs_with_labels: set[int] = field(default_factory=set)

    @cached_property
    def restored(self) -> set[int | None]:
        """The comments that a lead has brought back from exclusion."""
        return set(self._decisions(RESTORED).values_list("comment_id", flat=True))

    @cached_property
    def kinds_set(self) -> set[str]:
        """The runs whose kind a lead has chosen."""
        return {event.detail["reviewer"] for event in self._decisions(KIND_CHANGED)}

    def _decisions(self, action: str) -> QuerySet[Event]:
        return Event.objects.filter(project=self.project, action=action)

    def refuse(self, record: Record, field_name: str, message: str) -> None:
        name = "line_range" if field_name.startswith("line_") else field_name
        self.problems.append(record.problem(name, message))


def differences(stored: dict[str, Any], incoming: dict[str, Any]) -> dict[str, Any]:
    """What a record states differently. A field that it leaves out takes nothing away."""
    if incoming["extra"] and stored["extra"]:
        incoming = {**incoming, "extra": {**stored["extra"], **incoming["extra"]}}
    return {
        name: value
        for name, value in incoming.items()
        if value not in (None, False) and value != stored[name]
    }
