import re
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from annotation.corpus.display.markdown import render_markdown
from annotation.vocabulary import MEANINGS, Label

register = template.Library()

_EMPHASIS = re.compile(
    r"```\w*|`|(?<!\S)\*\*(?=\S)(?=[^*\n]*\*\*)|(?<=[^\s(*])\*\*(?![\w(])|^#+ ", re.MULTILINE
)


@register.filter
def markdown(text: str | None) -> SafeString:
    return mark_safe(render_markdown(text or ""))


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
    side = " (old side)" if comment["side"] == "old" else ""
    return f"{comment['file_path']}{lines}{side}" if comment["file_path"] else "No place given"


@register.filter
def percent(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.0%}"


@register.filter
def decimal(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.2f}"


@register.filter
def facts(detail: dict[str, Any]) -> str:
    """An event's details in words, apart from its label."""

    def words(value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return ", ".join(map(str, value)) if isinstance(value, list) else str(value)

    return "; ".join(
        f"{name.replace('_', ' ')}: {words(value)}" for name, value in detail.items() if name != "label"
    )
