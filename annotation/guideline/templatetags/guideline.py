from functools import lru_cache

from django import template
from django.utils.safestring import SafeString

from annotation.corpus.templatetags.review import markdown
from annotation.guideline.versions import current_text
from annotation.projects.models import Project

register = template.Library()
_rendered = lru_cache(maxsize=32)(markdown)  # every work page holds the guideline


@register.filter
def guideline_html(project: Project) -> SafeString:
    return _rendered(current_text(project))
