"""E-mail addresses, and not the many other things that are written a@b.c."""

import re
from collections.abc import Iterator

from annotation.corpus.redaction.masking.finder import Span

SIGN = r"\w@[\w-]+\."

# Any two letters may be a country, but these far more often end a file's name or an attribute's.
_NO_COUNTRY = "js|ts|py|md|go|sh|rs|rb|cs|kt|so|gz|db|pb|tf|rc"
_TOP_LEVEL = (
    "com|org|net|edu|gov|mil|int|info|biz|dev|app|xyz|tech|cloud|email|online|site|top|vip|pro|team|work|club"
    "|shop|store|studio|systems|digital|agency|company|software|group|ltd|inc|asia|name|one|space|network"
    "|internal|intranet|local|localdomain|corp|lan|example|test|invalid"
)
_ADDRESS = re.compile(
    r"(?:(?<=\\[nrt])|(?<![A-Za-z0-9\\]))"
    r"(?P<local>[A-Za-z0-9](?:[\w.+À-ž-]|\[bot\]|(?<=[A-Za-z])'(?=[A-Za-z])){0,63}+)@"
    rf"(?:[A-Za-z0-9-]{{1,63}}+\.){{1,8}}(?i:{_TOP_LEVEL}|(?!{_NO_COUNTRY})[a-z]{{2}})"
    r"(?![A-Za-z0-9(]|[-_.]\w|:[\w~/])",  # a call, a longer name, or a remote's path or port
    re.ASCII,
)
_NO_MAILBOX = re.compile(r"git|hg|this|super|return|break|continue")  # remotes, and Kotlin's labels
_LOGIN = re.compile(r"(?:://(?:[^\s/\"']*:)?|\b(?:ssh|scp|sftp|ssh-copy-id)(?: +-\w+(?: +[^\s-]\S*)?)* +)$")
_VERSION = re.compile(r"@v?\d+\.\d")


def find(line: str) -> Iterator[Span]:
    for match in _ADDRESS.finditer(line) if "@" in line else ():
        before = line[max(0, match.start() - 120) : match.start()]
        if not (_NO_MAILBOX.fullmatch(match["local"]) or _LOGIN.search(before) or _VERSION.search(match[0])):
            # In a string's prefix, as in f'name@example.com', the apostrophe is a quote.
            prefix = re.match(r"[bfru]{1,2}'", match["local"])
            yield match.start() + (prefix.end() if prefix else 0), match.end(), "email"
