"""The guideline's text, and its revisions."""

from functools import cache
from pathlib import Path

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404

from annotation import language
from annotation.corpus.redaction.policy import masker_for, stored_policy
from annotation.guideline import merging, readings
from annotation.guideline.models import Version
from annotation.language import mark, tr
from annotation.projects.errors import Conflict
from annotation.projects.locking import lock
from annotation.projects.models import Event, Membership, Project

MAX_LENGTH = 60_000  # a longer text would not be shown as Markdown
MAX_LINES = 2_000  # comparing them takes quadratic time


@cache
def starting_text(code: str) -> str:
    return (Path(__file__).with_name("starting") / f"{code}.md").read_text(encoding="utf-8").strip()


def current_text(project: Project) -> str:
    """Until a lead edits it, each reader gets the starting guide in their language."""
    return project.guideline or starting_text(language.current())


def _first(project: Project, *, edited_into: str = "") -> Version:
    """A draft can outlive a change of language, so the lines that it keeps tell which guide it was."""
    lines = set(edited_into.split("\n"))
    guides = [current_text(project), *map(starting_text, language.LANGUAGES)]
    text = max(guides, key=lambda guide: len(lines & set(guide.split("\n"))))
    return Version(project=project, number=1, text=text, at=None)


def version(project: Project, number: int) -> Version:
    if number == project.guideline_version == 1:
        return _first(project)
    if found := project.guideline_versions.filter(number=number).first():
        return found
    raise Http404


def history(project: Project) -> list[Version]:
    """Newest first, without their texts."""
    stored = project.guideline_versions.select_related("author").defer("text").order_by("-number")
    return list(stored) or [_first(project)]


def brought_up_to_date(project: Project, *, text: str, base: int) -> str:
    """An edit of version `base`, joined with whatever others have saved since."""
    if not 1 <= base <= project.guideline_version:
        raise ValidationError({"base": tr("There is no such version.")})
    text = text.replace("\r\n", "\n").strip()
    if text.count("\n") >= MAX_LINES:
        raise ValidationError({"text": tr("A guideline has at most {most:,} lines.", most=MAX_LINES)})
    if base == project.guideline_version:
        return text
    return merging.merge(base=version(project, base).text, mine=text, theirs=project.guideline)


@transaction.atomic
def revise(*, member: Membership, text: str, note: str, base: int) -> None:
    """Save an edit of version `base` as the next version. One that changes nothing makes none."""
    project = member.project
    lock(project)
    if merging.has_markers(text):
        raise ValidationError(
            {"text": tr("Choose between the two wordings, and remove the lines with <<<<<<< and >>>>>>>.")}
        )
    text, note = masker_for(stored_policy(project)).value([text, note])
    text = brought_up_to_date(project, text=text, base=base)
    if merging.has_markers(text):
        raise Conflict(tr("Somebody else has changed the same lines meanwhile. Nothing is saved yet."))
    if text == current_text(project):
        return
    if not 0 < len(text) <= MAX_LENGTH:
        raise ValidationError({"text": tr("A guideline has 1 to {most:,} characters.", most=MAX_LENGTH)})

    if project.guideline_version == 1:
        _first(project, edited_into=text).save()
    was_informed = base == project.guideline_version
    project.guideline, project.guideline_version = text, project.guideline_version + 1
    project.save(update_fields=["guideline", "guideline_version"])
    number = project.guideline_version
    project.guideline_versions.create(number=number, text=text, note=note, author=member.user)
    Event.objects.create(
        project=project,
        actor=member.user,
        action=mark("revised the guideline"),
        detail={"version": number},
        reason=note,
    )
    if was_informed:
        readings.mark_read(member=member, version=number)
