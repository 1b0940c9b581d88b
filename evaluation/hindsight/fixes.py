"""A lead's decisions on the fixes that a search offered."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet

from annotation.corpus import admission, records
from annotation.corpus.importing import import_dataset
from annotation.language import mark, tr
from annotation.projects.errors import Conflict
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, User
from evaluation.gold.edits import defects, linking
from evaluation.gold.edits.frame import Target
from evaluation.gold.sheet import Sheet
from evaluation.hindsight.models import Fix, FixedLines

State = Fix.State
_IS: dict[str, str] = {
    State.OFFERED: mark("This fix is offered."),
    State.ACCEPTED: mark("This fix is accepted."),
    State.DISMISSED: mark("This fix is dismissed."),
}


def fixes_of(project: Project) -> QuerySet[Fix]:
    found = Fix.objects.filter(pull__project=project, pinned=F("pull__head_sha"))
    return found.select_related("pull").prefetch_related("places").order_by("pull", "committed_at", "id")


def as_it_is(project: Project, pull_id: int, by: User | None) -> Target:
    """Call with the project locked. These decisions rest on the fix, not on a view of the PR's defects."""
    return Target(project, pull_id, Sheet.read(project, pull_id).version, by)


@transaction.atomic
def accept_fix(
    *, fix: Fix, by: User | None, description: str | None = None, place: int | None = None, **grades: Any
) -> None:
    """It becomes a `bug_fix` defect at one of its places. `grades` are severity, fix size and category."""
    project = _decide(fix, State.OFFERED, State.ACCEPTED)
    if not (lines := (fix.places.filter(pk=place) if place else fix.places.all()).first()):
        raise ValidationError({"place": tr("This is none of the fix's places.")})
    values: dict[str, Any] = grades | {
        # Always English: the matcher reads it, and figures must not depend on anybody's language.
        "description": f"{description or fix.subject}\n\nFixed later in commit {fix.commit[:12]}.",
        "source": "bug_fix",
        "file_path": lines.file_path,
        "extra": {"fix_commit": fix.commit},
    }
    if admission.gold_pulls(project).filter(pk=fix.pull_id).exists():
        target = as_it_is(project, fix.pull_id, by)
        fix.defect_id = defects.add_defect(
            target=target, line_start=lines.line_start, line_end=lines.line_end, **values
        )
        for comment_id in fix.looks.filter(comment__label__in=("P", "H")).values_list("comment", flat=True):
            credit(fix, comment_id, by)
    else:
        fix.defect_id = _list_defect(fix, lines, by, values)
    fix.save(update_fields=["defect_id"])
    _record(fix, by, mark("accepted a later fix"), defect=fix.defect_id)


def _list_defect(fix: Fix, lines: FixedLines, by: User | None, values: dict[str, Any]) -> str:
    """Only the gold set can be edited, so on a PR that is not labelled yet it arrives as in an import."""
    defect_id = f"fix-{fix.commit[:10]}"
    defect = records.Defect(pr_id=fix.pull.pr_id, defect_id=defect_id, line_range=lines.line_range, **values)
    import_dataset(project=fix.pull.project, dataset=records.Dataset(defects=[defect]), by=by)
    return defect_id


def credit(fix: Fix, comment_id: int, by: User | None) -> None:
    """Tie a warning that proved right to its fix's defect, so that the two do not count as separate ones."""
    sheet = Sheet.read(fix.pull.project, fix.pull_id)
    if fix.defect_id in sheet.defects and comment_id in sheet.comments:
        target = Target(sheet.project, fix.pull_id, sheet.version, by)
        linking.move_comment(target=target, comment=comment_id, defect_id=fix.defect_id)


@transaction.atomic
def dismiss_fix(*, fix: Fix, by: User | None, reason: str = "") -> None:
    _decide(fix, State.OFFERED, State.DISMISSED)
    _record(fix, by, mark("dismissed a later fix"), reason=reason)


@transaction.atomic
def offer_again(*, fix: Fix, by: User | None) -> None:
    _decide(fix, State.DISMISSED, State.OFFERED)
    _record(fix, by, mark("offered a later fix again"))


def _decide(fix: Fix, before: State, after: State) -> Project:
    lock(project := fix.pull.project)
    fix.refresh_from_db(fields=["state"])
    if fix.state != before:
        raise Conflict(tr(_IS[fix.state]))
    fix.state = after
    fix.save(update_fields=["state"])
    return project


def _record(fix: Fix, by: User | None, action: str, reason: str = "", **detail: Any) -> None:
    detail = {"PR": fix.pull.pr_id, "commit": fix.commit[:12], **detail}
    Event.objects.create(project=fix.pull.project, actor=by, action=action, detail=detail, reason=reason)
