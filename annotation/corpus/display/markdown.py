"""Markdown as safe HTML, close to how GitHub shows it."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from annotation.corpus.display.highlight import highlight_lines, lexer_named
from annotation.corpus.display.html_tags import BLOCK_TAGS, INLINE_TAGS, layout_tags
from annotation.language import tr

MAX_MARKDOWN = 65_536  # characters, as on GitHub; a longer text is shown as it was written
MAX_TABLE_CELLS = 30_000
MAX_BRACKETS = 3_000  # each may open a link, and has the parser look ahead
MAX_HIGHLIGHTED = 10_000  # characters in one code block

_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """What is no web link stays text, and that includes `handlers[i](event)` and `<std::string>`."""
        return bool(_WEB_ADDRESS.match(url))


def _fence(renderer: RendererHTML, tokens: Sequence[Token], index: int, *_: Any) -> str:
    token = tokens[index]
    language = next(iter(token.info.lower().split()), "")[:40]
    lexer = lexer_named(language) if language and len(token.content) <= MAX_HIGHLIGHTED else None
    code = "\n".join(highlight_lines(token.content.removesuffix("\n").split("\n"), lexer))
    if language.partition(":")[0] == "suggestion":  # GitLab adds a range, as in suggestion:-1+0
        title = tr("Suggested change") if token.content else tr("Suggested change: delete these lines")
        return f'<div class="suggestion"><p>{title}</p><pre><code>{code}</code></pre></div>\n'
    return f'<pre class="highlight"><code>{code}</code></pre>\n'


def _image(renderer: RendererHTML, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """Loading an image would tell its host who reads the comment, and when."""
    return escape(tokens[index].content or tr("[image]"))


# Without link definitions, a line such as "[1]: https://..." stays visible.
_parser = _Parser("js-default", {"breaks": True, "maxNesting": 20}).disable("reference").use(layout_tags)
_parser.add_render_rule("fence", _fence)
_parser.add_render_rule("image", _image)

# The parser admits no class from the text, so the only ones are those of `_fence`.
_cleaner = nh3.Cleaner(
    tags={*BLOCK_TAGS, *INLINE_TAGS, "a", "br", "div", "hr", "p", "pre", "s", "span"}
    | {f"h{level}" for level in range(1, 7)},
    attributes={"*": set(), "a": {"href"}, "details": {"open"}, "ol": {"start"}}
    | {tag: {"class"} for tag in ("div", "pre", "span")},
    url_schemes={"http", "https"},
    link_rel="noopener noreferrer",
    set_tag_attribute_values={"a": {"target": "_blank"}},
)


def render_markdown(text: str) -> str:
    if (
        len(text) <= MAX_MARKDOWN
        and text.count("[") <= MAX_BRACKETS
        and _table_cells(text) <= MAX_TABLE_CELLS
    ):
        tokens = _parser.parse(text)
        # The parser silently drops whatever is nested deeper than its limit.
        if all(token.level < _parser.options["maxNesting"] - 1 for token in tokens):
            return _cleaner.clean(_parser.renderer.render(tokens, _parser.options, {}))
    return f'<pre class="plain">{escape(text)}</pre>'


def _table_cells(text: str) -> int:
    """At most this many. Short rows are filled up, so a small text can make a huge table."""
    if "|" not in text:
        return 0
    lines = text.splitlines()
    return len(lines) * max(line.count("|") for line in lines)
