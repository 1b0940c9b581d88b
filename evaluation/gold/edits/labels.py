from typing import Any

from django.core.exceptions import ValidationError

from annotation.corpus.models import Comment
from annotation.language import mark, tr
from annotation.workflow.gold import link_after
from evaluation.gold.edits.frame import Target, editing


def correct_label(
    *,
    target: Target,
    comment: int,
    label: str,
    reason: str,
    severity: str | None = None,
    fix_size: str | None = None,
    category: str | None = None,
    vague: bool = False,
) -> None:
    """The answers that led to the old label stay as they are. Other labels' details are ignored."""
    details = {"severity": severity, "fix_size": fix_size, "category": category}
    if label == "P" and (missing := [name for name in ("severity", "fix_size") if not details[name]]):
        raise ValidationError(dict.fromkeys(missing, tr("A P needs this.")))
    values: dict[str, Any] = details if label == "P" else dict.fromkeys(details)
    values |= {"label": label, "vague": vague and label == "S"}
    with editing(target) as edit:
        scored = edit.comment(comment)
        old = scored.comment
        if all(getattr(old, name) == value for name, value in values.items()):
            raise ValidationError({"label": tr("This is the label that it has.")})
        detail = {name: value for name, value in values.items() if value}
        was = " ".join(filter(None, (old.label, old.severity, old.fix_size, old.category)))
        values |= link_after(was=old.label, now=label, defect_id=scored.defect_id)
        if label != "D":
            values["duplicate_of"] = None
        source = Comment.LabelSource.CORRECTED
        Comment.objects.filter(pk=comment).update(**values, label_source=source, revised=True)
        edit.record(mark("corrected a label"), comment_id=comment, reason=reason, was=was, **detail)
