"""An accepted batch's labels become gold."""

from collections import defaultdict
from contextlib import ExitStack
from typing import Any

from annotation.corpus import admission
from annotation.corpus.models import Comment
from annotation.language import mark
from annotation.projects.db import bulk
from annotation.workflow import hooks, rules
from annotation.workflow.models import Batch

GRADES = ("label", "severity", "fix_size", "category")
JUDGED = (*GRADES, "vague", "duplicate_of")


def store(batch: Batch, labels: dict[int, rules.Answer]) -> None:
    """`labels` is by comment id. Call with the project locked."""
    repeated = Comment.objects.filter(
        pk__in={a.duplicate_of_id for a in labels.values() if a.duplicate_of_id}
    )
    names = {
        pk: {"reviewer": run, "key": key}
        for pk, run, key in repeated.values_list("id", "run__reviewer", "key")
    }
    new = {
        pk: {name: getattr(a, name) for name in (*GRADES, "vague")}
        | {"duplicate_of": names.get(a.duplicate_of_id or 0)}
        for pk, a in labels.items()
    }
    Comment.objects.filter(pk__in=list(new), label=None).update(defect_id=None)
    if batch.again:
        _replace(batch, new)
    # `revised` lets the file that brought an old label be imported again.
    rest = Comment.LabelSource.WORKFLOW.value, False, batch.again
    rows = ((*values.values(), *rest, pk) for pk, values in new.items())
    bulk.update(Comment, (*JUDGED, "label_source", "queued", "revised"), rows)
    admission.gold_changed(batch.project)


def _replace(batch: Batch, new: dict[int, dict[str, Any]]) -> None:
    changed: dict[int, dict[int, str]] = defaultdict(dict)
    gold = Comment.objects.filter(pk__in=list(new)).exclude(label=None)
    for old in gold.order_by("id").values("id", "pull", *JUDGED):
        if any(old[name] != value for name, value in new[old["id"]].items()):
            words = *(old[name] for name in GRADES), old["vague"] and "vague"
            changed[old["pull"]][old["id"]] = " ".join(filter(None, words))
    for pull_id, was in changed.items():
        with ExitStack() as frames:
            for frame in hooks.around_replacing:
                frames.enter_context(frame(batch.project, pull_id))
            # Read here, since a frame stores the links that were only proposed.
            for pk, label, defect_id in gold.filter(pull=pull_id).values_list("id", "label", "defect_id"):
                if pk in was:
                    link = link_after(was=label, now=new[pk]["label"], defect_id=defect_id)
                    Comment.objects.filter(pk=pk).update(**new[pk], **link)
                    detail = {name: new[pk][name] for name in (*GRADES, "vague") if new[pk][name]}
                    detail["was"] = was[pk]
                    batch.record(mark("replaced a gold label"), comment_id=pk, detail=detail, sealed=True)


def link_after(*, was: str | None, now: str, defect_id: str | None) -> dict[str, None]:
    """The changes to a comment's link when its letter changes.

    Between P and H it stays on its defect. A comment that was on none gets a fresh proposal.
    """
    stays = was == now or (defect_id and {was, now} == {"P", "H"})
    return {} if stays else {"defect_id": None, "link_state": None}
