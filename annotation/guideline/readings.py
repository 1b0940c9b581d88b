"""Which version each person knows."""

from django.core.exceptions import ValidationError
from django.db.models import Min

from annotation.guideline.models import Reading
from annotation.language import tr
from annotation.projects.models import Membership
from annotation.workflow.models import Task


def known_version(member: Membership) -> int:
    """The last one that they were shown, else the one under which they began. To a newcomer none is news.

    A later answer proves nothing: it may have been given on a page that was opened before the change.
    """
    if reading := Reading.objects.filter(member=member).first():
        return reading.number
    answers = Task.objects.filter(assignee=member.user_id, project=member.project_id)
    first: int | None = answers.aggregate(first=Min("guideline_version"))["first"]
    return first or member.project.guideline_version


def mark_read(*, member: Membership, version: int) -> None:
    if not 1 <= version <= member.project.guideline_version:
        raise ValidationError({"version": tr("There is no such version.")})
    Reading.objects.get_or_create(member=member, defaults={"number": version})
    Reading.objects.filter(member=member, number__lt=version).update(number=version)
