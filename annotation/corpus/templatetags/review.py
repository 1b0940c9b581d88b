import re
from collections.abc import Callable
from functools import lru_cache
from html import escape
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from pathspec import GitIgnoreSpec

from annotation.corpus.display.markdown import render_markdown
from annotation.language import tr
from annotation.projects.models import Project
from annotation.vocabulary import MEANINGS, Label

register = template.Library()

_EMPHASIS = re.compile(
    r"```\w*|`|(?<!\S)\*\*(?=\S)(?=[^*\n]*\*\*)|(?<=[^\s(*])\*\*(?![\w(])|^#+ ", re.MULTILINE
)


@register.filter
def markdown(text: str | None) -> SafeString:
    return mark_safe(render_markdown(str(text or "")))


@register.filter
def excerpt(text: str, length: int = 300) -> str:
    """The start of a comment as one line of plain text, for lists."""
    plain = " ".join(_EMPHASIS.sub("", text[: 2 * length]).split())
    return plain if len(plain) <= length else plain[: length - 1] + "…"


@register.filter
def chip(label: Label) -> SafeString:
    return format_html('<abbr class="chip label-{}" title="{}">{}</abbr>', label, MEANINGS[label].name, label)


@register.filter
def place(comment: dict[str, Any]) -> str:
    first, last = comment["line_range"] or (None, None)
    lines = f":{first}" + (f"–{last}" if last != first else "") if first else ""
    if not comment["file_path"]:
        return tr("No place given")
    where = f"{comment['file_path']}{lines}"
    return tr("{place} (old side)", place=where) if comment["side"] == "old" else where


@register.filter
def overlaps(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """Whether two comments have a line in common."""
    ours, theirs = one["line_range"], other["line_range"]
    same_file = (one["file_path"], one["side"]) == (other["file_path"], other["side"])
    return bool(same_file and ours and theirs and ours[0] <= theirs[1] and theirs[0] <= ours[1])


@lru_cache(maxsize=32)
def _risk_zone(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    return lru_cache(maxsize=4096)(GitIgnoreSpec.from_lines(patterns).match_file)


@register.filter
def is_high_risk(path: str, project: Project) -> bool:
    return _risk_zone(tuple(project.high_risk))(path)


@register.simple_tag
def file_options(pane: dict[str, Any], project: Project) -> SafeString:
    """A pane's files. A PR may have thousands, which is too many for a template loop."""
    risky = _risk_zone(tuple(project.high_risk))
    return mark_safe(
        "".join(
            f'<option value="{file["position"]}" data-added="{file["added"]}" '
            f'data-removed="{file["removed"]}"{" data-risky" * risky(file["path"])}'
            f"{' data-commented' * (file is pane['named'])}{' selected' * (file is pane['file'])}>"
            f"{escape(file['path'])}</option>"
            for file in pane["files"]
        )
    )


@register.filter
def percent(value: float | None) -> str:
    return tr("n/a") if value is None else f"{value:.0%}"


@register.filter
def decimal(value: float | None) -> str:
    return tr("n/a") if value is None else f"{value:.2f}"
