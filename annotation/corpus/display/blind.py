"""A comment as someone may see it who must not learn which reviewer wrote it."""

import re
from collections.abc import Collection

from annotation.corpus.display.bot_marks import without_bot_marks, without_comments, without_vendor_links
from annotation.corpus.display.code_spans import put_code_back, set_code_aside
from annotation.corpus.display.names import mask_products, names_of

_GAP = re.compile(r"\n(?:[ \t]*+\n){2,}+")
# Rendering drops an image's address, but the raw text would show whose host it is.
_IMAGE = re.compile(r"(!\[[^\]\n]{0,300}+\]\((?:https?:)?//)[^)\n\[]{0,4000}+\)", re.IGNORECASE)
_IMAGE_DEFINITION = re.compile(
    r"^(\[[^\]\n]{1,100}+\]: https?://)\S{1,4000}\.(?:png|svg|gif|jpe?g|webp)\b.*",
    re.IGNORECASE | re.MULTILINE,
)
# A link definition that leads nowhere is Markdown's way to write a comment.
_REMARK = re.compile(r"^\[[^\]\n]{1,100}+\]: (?:#|<>) .*", re.MULTILINE)
_RULES = ("---", "***", "___")


def hide_author(text: str, names: Collection[str]) -> str:
    """The Markdown without signatures, badges and bot boilerplate, and with reviewers' names masked.

    Pass the names of all the project's runs, so that a mask does not tell whose name it hides.
    """
    known = names_of(frozenset(names))
    prose, code = set_code_aside(text.replace("\r\n", "\n"))
    finding = _tidied(known.without_signatures(_tidied(without_bot_marks(_REMARK.sub("", prose)))))
    # When nothing is left, the trimmings were the message, and there must be something to judge.
    finding = finding or mask_products(_tidied(without_vendor_links(without_comments(prose))))
    finding = _IMAGE_DEFINITION.sub(r"\1hidden", _IMAGE.sub(r"\1hidden)", finding))
    return put_code_back(known.mask_prose(finding), code, known.mask_code)


def _tidied(text: str) -> str:
    """Without the gaps that removals leave, and without the rule that stood above a footer."""
    text = _GAP.sub("\n\n", text).strip("\n").rstrip()
    body, _, last = text.rpartition("\n\n")
    return body if last in _RULES else text
