from typing import Any

from django import template

from annotation.agreement import mistakes
from annotation.projects.models import Membership

register = template.Library()


@register.inclusion_tag("agreement/mistakes.html")
def mistakes_found(member: Membership, batch_number: int | None = None) -> dict[str, Any]:
    return {"rejections": mistakes.found_for(member, batch_number)}
