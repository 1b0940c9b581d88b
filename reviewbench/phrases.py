"""What a page needs to speak the reader's language."""

from functools import cache
from typing import Any

from django import template
from django.utils.html import json_script
from django.utils.translation import trans_real

from annotation import language
from annotation.vocabulary import term

register = template.Library()
register.filter("tr", language.tr)
register.filter("term", term)

# How a compiled catalog joins a message to its context, which for the scripts' phrases is "script".
_IN_SCRIPTS = "script\x04"


@cache
def _phrases(code: str) -> str:
    catalog: Any = trans_real.translation(code)._catalog  # type: ignore[attr-defined]
    found = {
        key.removeprefix(_IN_SCRIPTS): text
        for key, text in catalog.items()
        if isinstance(key, str) and key.startswith(_IN_SCRIPTS)
    }
    return json_script(found, "phrases") if found else ""


@register.simple_tag
def script_phrases() -> str:
    return _phrases(language.current())


@register.simple_tag
def other_languages() -> list[tuple[str, str]]:
    return [(code, name) for code, name in language.LANGUAGES.items() if code != language.current()]
