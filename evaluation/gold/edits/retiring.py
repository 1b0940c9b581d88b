"""A retired PR stays in the gold set and in the releases that have it. New releases leave it out."""

from annotation.language import mark
from evaluation.gold.edits.frame import Target, editing


def retire_pull(*, target: Target, reason: str) -> None:
    with editing(target) as edit:
        target.project.pulls.filter(pk=target.pull_id).update(retired=reason, revised=True)
        edit.record(mark("retired a PR"), reason=reason)


def reinstate_pull(*, target: Target) -> None:
    with editing(target) as edit:
        if (
            target.project.pulls.filter(pk=target.pull_id)
            .exclude(retired=None)
            .update(retired=None, revised=True)
        ):
            edit.record(mark("reinstated a PR"))
