from typing import Any

from django.core.exceptions import ValidationError

from annotation.corpus.models import Comment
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
        raise ValidationError(dict.fromkeys(missing, "A P needs this."))
    values: dict[str, Any] = details if label == "P" else dict.fromkeys(details)
    values |= {"label": label, "vague": vague and label == "S"}
    with editing(target) as edit:
        scored = edit.comment(comment)
        old = scored.comment
        if all(getattr(old, name) == value for name, value in values.items()):
            raise ValidationError({"label": "This is the label that it has."})
        detail = {name: value for name, value in values.items() if value}
        was = " ".join(filter(None, (old.label, old.severity, old.fix_size, old.category)))
        # Between P and H it stays on its defect. A comment that was on none gets a fresh proposal.
        if not (label in ("P", "H") and scored.defect_id):
            values |= {"defect_id": None, "link_state": None}
        if label != "D":
            values["duplicate_of"] = None
        source = Comment.LabelSource.CORRECTED
        Comment.objects.filter(pk=comment).update(**values, label_source=source, revised=True)
        edit.record("corrected a label", comment_id=comment, reason=reason, was=was, **detail)
