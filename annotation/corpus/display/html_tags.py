"""Markdown rules for the HTML that review comments use for layout.

Comments about code are full of angle brackets that are no markup: `List<String>`, "the <b> is never closed".
So HTML is off, and these rules admit only a few lower-case tags, in matched pairs. All else stays text.
"""

import re
from collections import defaultdict

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

BLOCK_TAGS = (
    "details",
    "summary",
    "blockquote",
    "table",
    "thead",
    "tbody",
    "tr",
    "th",
    "td",
    "ul",
    "ol",
    "li",
)
INLINE_TAGS = ("b", "strong", "i", "em", "del", "ins", "sub", "sup", "kbd", "code")

_NAMES = "|".join(BLOCK_TAGS + INLINE_TAGS)
_TAG = re.compile(
    rf"</?(?:{_NAMES})>|<details open>|<br ?/?>|</a>"
    r'|<a href="https?://[^"<>\s]+"(?: (?:target|rel|class|title)="[^"<>]*")*>'
)
_NAME = re.compile(r"</?(\w+)")
_LAYOUT_LINE = re.compile(rf"</?(?:{'|'.join(BLOCK_TAGS)})(?: open)?>")


def layout_tags(parser: MarkdownIt) -> None:
    interrupts = ["paragraph", "blockquote"]
    parser.block.ruler.before("html_block", "layout_line", _layout_line, {"alt": interrupts})
    parser.block.ruler.before("html_block", "hidden_comment", _hidden_comment, {"alt": interrupts})
    parser.inline.ruler.before("html_inline", "layout_tag", _tag)
    parser.core.ruler.after("inline", "pair_tags", _pair_tags)


def _layout_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A line that starts with a block tag gets no paragraph around it."""
    start = state.bMarks[line] + state.tShift[line]
    if state.is_code_block(line) or not _LAYOUT_LINE.match(state.src, start):
        return False
    if not silent:
        token = state.push("inline", "", 0)
        token.content, token.children = state.src[start : state.eMarks[line]], []
        state.push("html_block", "", 0).content = "\n"
        state.line = line + 1
    return True


def _hidden_comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """An HTML comment on lines of its own, as PR templates have them, is not shown."""
    start = state.bMarks[line] + state.tShift[line]
    if state.is_code_block(line) or not state.src.startswith("<!--", start):
        return False
    if (close := state.src.find("-->", start)) < 0:
        return False
    last = line + state.src.count("\n", start, close)
    if last >= end or state.src[close + 3 : state.eMarks[last]].strip():
        return False
    if not silent:
        state.line = last + 1
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    if not (match := _TAG.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("layout_tag", "", 0).content = match[0]
    state.pos = match.end()
    return True


def _pair_tags(state: StateCore) -> None:
    unclosed: defaultdict[str, list[Token]] = defaultdict(list)
    for block in state.tokens:
        for token in block.children or ():
            if token.type != "layout_tag" or not (match := _NAME.match(token.content)):
                continue
            name, token.type = match[1], "text"
            if name == "br":
                if f" {token.content} " not in block.content:  # as a word of a sentence, it is the subject
                    token.type = "html_inline"
            elif token.content[1] != "/":
                unclosed[name].append(token)
            elif unclosed[name]:
                token.type = unclosed[name].pop().type = "html_inline"
        for name in (*INLINE_TAGS, "a"):
            unclosed.pop(name, None)
