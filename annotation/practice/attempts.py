"""Going through a round. The member's row is locked, so that parallel requests take turns."""

from django.db import transaction
from django.shortcuts import get_object_or_404

from annotation.language import mark, tr
from annotation.practice import drawing, standing
from annotation.practice.models import Attempt, Exercise
from annotation.projects.errors import Conflict
from annotation.projects.models import Event, Membership


def _lock(member: Membership) -> None:
    Membership.objects.select_for_update(no_key=True).get(pk=member.pk)


def _is_required(member: Membership) -> bool:
    return standing.status(member) == standing.Status.REQUIRED


def _require(member: Membership) -> None:
    """Practice shows gold labels, so it is only for those who need it."""
    if not _is_required(member):
        raise Conflict(tr("You need no practice round."))


@transaction.atomic
def start(*, member: Membership) -> Attempt:
    """The attempt under way, else a new one."""
    _lock(member)
    _require(member)
    terms = {"size": member.project.practice_size, "pass_percent": member.project.practice_pass_percent}
    attempt, _ = member.attempts.get_or_create(passed=None, defaults=terms)
    _stock(attempt)
    return attempt


@transaction.atomic
def next_exercise(*, member: Membership) -> Exercise | None:
    """The same one until it is answered. None if no attempt is under way."""
    _lock(member)
    if not (_is_required(member) and (attempt := member.attempts.filter(passed=None).first())):
        return None
    _stock(attempt)
    return attempt.exercises.filter(label=None).select_related("comment__run", "comment__pull").first()


def _stock(attempt: Attempt) -> None:
    """Draw what is missing, also in place of comments that have left the gold set since."""
    waiting = attempt.exercises.filter(label=None)
    usable = drawing.usable(attempt.member.project_id).filter(pk__in=waiting.values("comment"))
    waiting.exclude(comment__in=usable).delete()
    if missing := attempt.size - attempt.exercises.count():
        drawn = drawing.draw(attempt, missing)
        Exercise.objects.bulk_create(Exercise(attempt=attempt, comment_id=pk) for pk in drawn)
        attempt.size -= missing - len(drawn)
        _save(attempt)


def own_exercise(member: Membership, exercise_id: int) -> Exercise:
    own = Exercise.objects.filter(attempt__member=member)
    exercise = get_object_or_404(
        own.select_related("attempt", "comment__run", "comment__pull"), pk=exercise_id
    )
    if not drawing.usable(member.project_id).filter(pk=exercise.comment_id).exists():
        raise Conflict(tr("This comment is no longer used for practice."))
    if not exercise.label:
        _require(member)
    return exercise


@transaction.atomic
def answer(*, member: Membership, exercise_id: int, label: str) -> Exercise:
    """The same answer again changes nothing."""
    _lock(member)
    exercise = own_exercise(member, exercise_id)
    if exercise.label not in (None, label):
        raise Conflict(tr("Your first answer stands, since you have seen the gold label."))
    if not exercise.label:
        exercise.label, exercise.gold_label = label, exercise.comment.label
        exercise.save()
        exercise.attempt.answered += 1
        exercise.attempt.matches += label == exercise.gold_label
        _save(exercise.attempt)
    return exercise


def _save(attempt: Attempt) -> None:
    if attempt.answered == attempt.size:
        attempt.passed = attempt.matches >= attempt.needed
        Event.objects.create(
            project_id=attempt.member.project_id,
            actor_id=attempt.member.user_id,
            action=mark("passed the practice round") if attempt.passed else mark("failed the practice round"),
            detail={"checked": attempt.size, "matches": attempt.matches},
        )
    attempt.save()
