"""Adding, describing and verifying defects."""

from typing import Any

from django.core.exceptions import ValidationError

from annotation.corpus import records
from annotation.corpus.models import Defect
from annotation.language import mark, tr
from evaluation.gold.edits.frame import Target, editing


def add_defect(*, target: Target, description: str, source: str = "bug_fix", **values: Any) -> str:
    """One that every reviewer missed. Returns its id."""
    with editing(target) as edit:
        defect_id = edit.unused_id(records.Defect(pr_id="", defect_id=""), description)
        edit.change(defect_id, description=description, source=source, from_comments=False, **values)
        edit.record(mark("added a defect"), defect=defect_id, source=source)
    return defect_id


def change_defect(*, target: Target, defect_id: str, **values: Any) -> None:
    """On a defect that is known through its comments, an empty value leaves the matter to them."""
    with editing(target) as edit:
        defect = edit.defect(defect_id)
        if defect.listed and values.get("description") == "":
            raise ValidationError({"description": tr("Say what the root cause is.")})
        if not defect.listed and values.pop("source", defect.source) != defect.source:
            raise ValidationError(
                {"source": tr("This defect's source follows from who wrote its P comments.")}
            )
        row = edit.sheet.pull.defects.filter(defect_id=defect_id).first() or Defect(side="new")
        if changed := {name: value for name, value in values.items() if getattr(row, name) != value}:
            edit.change(defect_id, **changed)
            detail: dict[str, Any] = {
                name: f"{getattr(row, name) or 'unset'} → {new or 'unset'}" for name, new in changed.items()
            }
            if "description" in detail:  # redaction could not mask it in the history
                detail["description"] = "reworded"
            edit.record(mark("changed a defect"), defect=defect_id, **detail)


def verify_defect(*, target: Target, defect_id: str, reproduction: str, method: str) -> None:
    with editing(target) as edit:
        edit.defect(defect_id)
        edit.change(defect_id, reproduction=reproduction, method=method, withdrawn=None)
        edit.record(mark("verified a defect"), defect=defect_id, method=method, reason=reproduction)


def withdraw_defect(*, target: Target, defect_id: str, reason: str) -> None:
    """Its P comments keep their label and count as H, so reopening it loses nothing."""
    with editing(target) as edit:
        edit.defect(defect_id)
        edit.change(defect_id, reproduction=None, method=None, withdrawn=reason)
        edit.record(mark("withdrew a defect"), defect=defect_id, reason=reason)


def reopen_defect(*, target: Target, defect_id: str, reason: str) -> None:
    """Take back a verification or a withdrawal."""
    with editing(target) as edit:
        defect = edit.defect(defect_id)
        if not (defect.verified or defect.withdrawn):
            raise ValidationError({"defect_id": tr("This defect is neither verified nor withdrawn.")})
        edit.change(defect_id, reproduction=None, method=None, withdrawn=None)
        edit.record(mark("reopened a defect"), defect=defect_id, reason=reason)
