"""Which comment belongs to which defect."""

from collections.abc import Collection

from django.core.exceptions import ValidationError

from annotation.language import mark, tr
from evaluation.gold.edits.frame import Target, editing
from evaluation.gold.links import is_finding
from evaluation.gold.models import SampledDefect

SOURCES = ("human_review", "bug_fix", "ai_review")  # in the order in which they outrank one another


def confirm_links(*, target: Target, defect_id: str | None = None) -> None:
    """Those of one defect, or all of the PR's."""
    with editing(target) as edit:
        sheet = edit.sheet
        chosen = sheet.on(edit.defect(defect_id).defect_id) if defect_id else sheet.comments
        proposed = {pk: scored.defect_id for pk, scored in chosen.items() if scored.link == "proposed"}
        for name in set(proposed.values()):
            edit.link([pk for pk in proposed if proposed[pk] == name], name)
        edit.record(mark("confirmed links"), links=len(proposed), defect=defect_id or "all")


def move_comment(*, target: Target, comment: int, defect_id: str | None) -> None:
    """With no `defect_id`, a hint belongs to no defect."""
    with editing(target) as edit:
        scored = edit.comment(comment)
        if not is_finding(scored):
            raise ValidationError({"comment": tr("Only a P or an H belongs to a defect.")})
        if defect_id:
            edit.defect(defect_id)
        elif scored.comment.label == "P":
            raise ValidationError(
                {"defect_id": tr("A P belongs to a defect. Split it off to give it its own.")}
            )
        edit.link([comment], defect_id)
        detail = {"from": scored.defect_id or "no defect", "to": defect_id or "no defect"}
        edit.record(mark("moved a comment"), comment_id=comment, **detail)


def split_defect(*, target: Target, comments: Collection[int]) -> str:
    """Make a new defect of some comments on one. Returns its id."""
    with editing(target) as edit:
        leaving = {pk: edit.comment(pk, "comments") for pk in comments}
        finds = [scored for scored in leaving.values() if scored.comment.label == "P"]
        if not finds or len({scored.defect_id for scored in leaving.values()}) > 1:
            raise ValidationError({"comments": tr("Choose comments of one defect, with at least one P.")})
        old = edit.defect(str(finds[0].defect_id))
        if not old.listed and len(finds) == sum(scored.comment.label == "P" for scored in old.comments):
            raise ValidationError(
                {"comments": tr("At least one P has to stay, or this defect would be empty.")}
            )
        new_id = edit.unused_id(finds[0].comment, finds[0].comment.original_comment)
        edit.link(leaving, new_id)
        edit.record(mark("split a defect"), defect=old.defect_id, new_defect=new_id, comments=sorted(leaving))
    return new_id


def merge_defects(*, target: Target, defect_id: str, into: str) -> str:
    """Returns the id of the one that remains: `into`, unless only the other is listed."""
    with editing(target) as edit:
        gone, kept = edit.defect(defect_id), edit.defect(into, "into")
        if gone is kept:
            raise ValidationError({"into": tr("Choose another defect.")})
        if bool(gone.withdrawn) != bool(kept.withdrawn):
            raise ValidationError(
                {"into": tr("Only one of the two is withdrawn. Reopen it, or withdraw the other.")}
            )
        if gone.listed and not kept.listed:
            gone, kept = kept, gone
        edit.link(edit.sheet.on(gone.defect_id), kept.defect_id)
        if gone.verified and not kept.verified:
            edit.change(kept.defect_id, reproduction=gone.reproduction, method=gone.method)
        if gone.listed:
            edit.change(kept.defect_id, source=min(gone.source, kept.source, key=SOURCES.index))
        # The row stays, so that files which still use its id lead to the other.
        edit.change(gone.defect_id, merged_into=kept.defect_id)
        SampledDefect.objects.filter(pull=target.pull_id, defect_id=gone.defect_id).update(
            defect_id=kept.defect_id
        )
        edit.record(mark("merged defects"), defect=gone.defect_id, into=kept.defect_id)
    return kept.defect_id
