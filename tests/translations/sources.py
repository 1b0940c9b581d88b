"""Finds the messages in the source, and the English that was not marked as one."""

import io
import re
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from babel.messages.extract import extract
from django.template.base import Lexer, TokenType
from django.utils.translation.template import templatize
from jinja2 import Environment

ROOT = Path(__file__).parents[2]
FOLDERS = ("annotation", "evaluation", "reviewbench", "templates", "static")
SCRIPTS = "script"  # the context of the messages that pages hand to their scripts

_PLAIN = dict.fromkeys(("tr", "mark", "gettext", "gettext_lazy", "_"))
_PLURAL = dict.fromkeys(("trn", "ngettext", "ngettext_lazy"), (1, 2))
_CONTEXT = dict.fromkeys(("trc", "pgettext", "pgettext_lazy"), ((1, "c"), 2))
_KEYWORDS = _PLAIN | _PLURAL | _CONTEXT
_NO_PROSE = r"(end)?(blocktranslate|comment)|block body_class|endblock"


class Message(NamedTuple):
    context: str | None
    text: str
    plural: str | None = None


def files():
    found = (path for folder in FOLDERS for path in sorted((ROOT / folder).rglob("*")))
    return [
        path for path in found if path.suffix in (".py", ".html", ".js") and "migrations" not in path.parts
    ]


def _is_django_template(path):
    return path.is_relative_to(ROOT / "templates")


def messages(path):
    source, method, keywords = path.read_text(), "python", _KEYWORDS
    if path.suffix == ".js":
        method, keywords = "javascript", {"tr": None}
    elif _is_django_template(path):
        # Each line is made to start in the first column, where Python's tokenizer needs it.
        source = re.sub(r"(?m)^\s+", "", templatize(source))
    elif path.suffix == ".html":
        method = "jinja2.ext:babel_extract"
    options = {"parse_template_string": True, "silent": "false"}
    for _, texts, _, context in extract(method, io.BytesIO(source.encode()), keywords, options=options):
        yield Message(
            SCRIPTS if path.suffix == ".js" else context, *([texts] if isinstance(texts, str) else texts)
        )


class _Prose(HTMLParser):
    READ_OUT = ("title", "placeholder", "alt", "aria-label", "data-confirm", "data-done")
    VERBATIM = ("code", "kbd", "pre", "style", "script")

    def __init__(self):
        super().__init__()
        self.texts, self._verbatim = [], None

    def handle_starttag(self, tag, attrs):
        if tag in self.VERBATIM or ("translate", "no") in attrs:
            self._verbatim = self._verbatim or (tag if tag not in ("input", "img") else None)
        else:
            self.texts += [value for name, value in attrs if name in self.READ_OUT and value]

    def handle_endtag(self, tag):
        if tag == self._verbatim:
            self._verbatim = None

    def handle_data(self, data):
        if not self._verbatim:
            self.texts.append(data)


def _django_literals(source):
    inside = False
    for token in Lexer(source).tokenize():
        if token.token_type == TokenType.BLOCK and re.match(_NO_PROSE, token.contents):
            inside = not token.contents.startswith("end")
        yield token.contents if token.token_type == TokenType.TEXT and not inside else " "


def _jinja_literals(source):
    return (text if kind == "data" else " " for _, kind, text in Environment().lex(source))


def unmarked(path):
    """The words that a template shows in every language. Code, and `translate="no"`, are meant to stay."""
    parser = _Prose()
    parser.feed(
        "".join((_django_literals if _is_django_template(path) else _jinja_literals)(path.read_text()))
    )
    names = r"ReviewBench|GitHub|GitLab|Markdown|Redis|PostgreSQL|SQLite|Celery"
    return [" ".join(text.split()) for text in parser.texts if re.search("[a-z]{2}", re.sub(names, "", text))]
