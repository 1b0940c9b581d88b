from typing import Any

from django import template

from annotation.practice.models import Exercise
from annotation.projects.models import Membership

register = template.Library()


@register.inclusion_tag("practice/seen.html")
def seen_in_practice(member: Membership, task_id: int) -> dict[str, Any]:
    answered = Exercise.objects.filter(attempt__member=member, label__isnull=False)
    return {"seen": answered.filter(comment__tasks=task_id).exists()}
