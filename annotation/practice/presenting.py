"""All that a person is shown of an exercise, on the page and in the API."""

from typing import Any

from annotation.agreement import cases
from annotation.practice.models import Exercise
from annotation.projects.models import Membership
from annotation.workflow import presenting


def question(exercise: Exercise) -> dict[str, Any]:
    attempt = exercise.attempt
    earlier = Exercise.objects.filter(attempt__member=attempt.member_id, id__lt=exercise.pk)
    return presenting.of_comment(exercise.comment) | {
        "id": exercise.pk,
        "seen_before": earlier.filter(comment=exercise.comment_id).exists(),
        "progress": {"done": attempt.answered, "total": attempt.size},
    }


def feedback(member: Membership, exercise: Exercise) -> dict[str, Any]:
    """For an exercise that has its answer. A label that was corrected since has no details."""
    comment, gold = exercise.comment, {"label": exercise.gold_label, "reason": ""}
    if comment.label == exercise.gold_label:
        gold |= {name: getattr(comment, name) for name in ("severity", "fix_size", "category", "vague")}
        gold["reason"] = cases.reason_for(member, comment)
    return {"label": exercise.label, "correct": exercise.label == exercise.gold_label, "gold": gold}
