"""Secrets on one line. Only the value goes: its name and quotes stay, so a finding about it can be judged."""

import re
from collections.abc import Iterator

from annotation.corpus.redaction.masking.finder import Span

# In the syntax that RE2 and Python share.
SHAPES = "|".join(
    [
        r"(?:AKIA|ASIA)[A-Z0-9]{16}\b",
        r"(?:LTAI|AKID)[A-Za-z0-9]{12,40}\b",
        r"gh[pousr]_[A-Za-z0-9]{20,}",
        r"(?:github_pat_|GOCSPX-|pypi-AgE|ya29\.|gl(?:pat|rt|dt|ptt)-|AIza)[\w-]{20,}",
        r"xox[abeprs]-\d[A-Za-z0-9-]{10,}",
        r"[sr]k_(?:live|test)_[A-Za-z0-9]{16,}",
        r"sk-(?:(?:proj|ant|svcacct|or)-[\w-]{20,}|[A-Za-z0-9]{20,})",
        r"(?:whsec|npm|hf|dop_v1|shpat|glsa|sntry[su])_[A-Za-z0-9]{30,}",
        r"SG\.[\w-]{20,}\.[\w-]{20,}",
        r"eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]*",
    ]
)
_STRONG = r"pass(?:word|wd|phrase)|pwd|[_.-]pass|secret|密码|口令|密钥"
_WEAK = r"token|credentials?|(?:api|app|secret|access|account|private|signing|encryption|master)[_-]?key"
_NAME = rf"(?:{_STRONG}|{_WEAK})(?:[_-]?(?:base|\d))?"
_IN_QUERY = rf"{_NAME}|jwt|sig|signature|key|auth"
_HOOK = r"hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/|/open-apis/bot/v2/hook/"
SIGNS = rf"{SHAPES}|(?i:{_STRONG}|{_WEAK}|bearer |basic |(?:{_IN_QUERY})=)|{_HOOK}|:[^\s@]+@"

_FLAGS = re.ASCII | re.IGNORECASE
_SHAPE = re.compile(rf"(?:(?<![\w-])|(?<=\\[nrt])|(?<=^-))(?:{SHAPES})", re.ASCII)
_QUOTED = re.compile(
    rf"(?P<name>{_NAME})(?:\\?[\"'`]\]?)?(?: ?: ?&?str(?:ing)?\??| string)?[ \t]{{0,40}}"
    r"(?P<sign>[!=]==?|:=|=>|[=:：]|(?<=[\"']),|\()[ \t]{0,40}(?:[bru@]|\[\]byte\()?"
    r"(?P<quote>\\?[\"'`])(?P<value>(?:(?!(?P=quote))(?:\\.|[^\\])){1,500}+)(?P=quote)",
    _FLAGS,
)
# A line of a .env, .properties or YAML file, an option, or a part of a connection string.
_BARE = re.compile(
    rf"(?:^[ \t#-]*+(?:export |ENV )?[\w.-]{{0,60}}?(?:{_NAME})(?:=|: +)(?=\S+(?: +#.*)?$)"
    rf"|(?:--[\w-]{{0,30}}?|;|(?-i:\b[A-Z_]{{0,40}}?(?=[A-Z_]+=)))(?:{_NAME})=)"
    r"(?P<value>[^\s\"'`;,()\[\]{}<>\\]{6,500}+)(?![(\[{<,])",
    _FLAGS,
)
_IN_URL = re.compile(
    r"://[^\s/:@\"'`]{0,100}:(?P<value>[^\s/\"'`]{1,200})@(?=[\w\[$‹{])"
    r"|\w:(?P<dsn>[^\s/:\"'`]{1,200})@(?:tcp|unix)\(",
    re.ASCII,
)
_SIGNED = re.compile(
    rf"(?:(?:[?&]|&amp;)(?:[\w-]{{0,30}}[_-])?(?:{_IN_QUERY})=|\b(?:Bearer|Basic) |{_HOOK})"
    r"(?P<value>[\w.~%+/=-]{16,}+)",
    _FLAGS,
)
_IS_NAME = re.compile(rf"(?:{_NAME})$", _FLAGS)
_IS_WEAK = re.compile(_WEAK, _FLAGS)
_STANDS_IN = re.compile(
    r"‹|\$\{|\$\(|\{\{|\{\w*\}|%[sdvq(]|^[$%][A-Za-z_]+\d?%?$|^<.*>$|^\[\w+\]$|^\W*$|^x+$|\.\.\.|^(?:\.{0,2}|~)/\w+/|://"
    r"|^your|^(?:true|false|null|none|nil|required|optional|string|include|omit|same-origin)$"
    r"|^(?:u?int|float|bytes|base|sha)\d+\w*$",
    re.IGNORECASE,
)
_WORDS = re.compile(r"[\W_]*+(?:[^\W\d_]++[-_.:/ ]*+)++\W*")
_ON_THE_SUBJECT = re.compile(r"pass|pwd|secret|token|key|credential|密码", re.IGNORECASE)


def find(line: str) -> Iterator[Span]:
    for match in _SHAPE.finditer(line):
        yield *match.span(), "secret"
    for match in _QUOTED.finditer(line):
        # After a comma or bracket, a string is as often another name as it is the value.
        passed = match["sign"] in ",("
        own_name = _bare(line[max(0, match.start() - 60) : match.end("name")]).endswith(_bare(match["value"]))
        if is_secret(match["name"], match["value"]) and (
            _is_mixed(match["value"]) or not (passed or own_name)
        ):
            yield *match.span("value"), "secret"
    for match in _BARE.finditer(line):
        value = match["value"]
        if _is_mixed(value) and not (_STANDS_IN.search(value) or _reads_a_variable(value)):
            yield *match.span("value"), "secret"
    for match in _IN_URL.finditer(line):
        group = match.lastgroup or ""
        if not _STANDS_IN.search(match[group]) and not _only_names_it(match[group]):
            yield *match.span(group), "secret"
    for match in _SIGNED.finditer(line):
        if _is_mixed(value := match["value"].rstrip(".")) or value.endswith("="):
            yield match.start("value"), match.start("value") + len(value), "secret"


def is_secret(name: str, value: str) -> bool:
    """Whether a literal under this name is the secret itself, and no label, template or other name."""
    named = _IS_NAME.search(name[-40:])
    if not named or len(value) < 4 or value != value.strip() or _STANDS_IN.search(value):
        return False
    if _IS_WEAK.match(named[0]) and not named[0].lower().startswith("secret"):
        return len(value) >= 8 and " " not in value and (_is_mixed(value) or not _only_words(value))
    if " " in value or not value.isascii():  # a passphrase, unless it reads as a message
        return value.isascii() and value.islower() and not _ON_THE_SUBJECT.search(value)
    return not _only_names_it(value)


def is_distinctive(value: str) -> bool:
    """Whether it can be masked wherever it stands. A password such as "postgres" cannot."""
    return len(value) >= 6 and _is_mixed(value)


def _bare(name: str) -> str:
    return re.sub(r"[_-]", "", name).lower()


def _is_mixed(value: str) -> bool:
    return " " not in value and any(map(str.isdigit, value)) and any(map(str.isalpha, value))


def _only_words(value: str) -> bool:
    return bool(_WORDS.fullmatch(value)) and max(map(len, re.split(r"[\W_]", value))) < 20


def _only_names_it(value: str) -> bool:
    """As in PASSWORD = "password" or secret: "DB_SECRET"."""
    return bool(re.fullmatch(rf"(?:{_NAME}|pass)|(?-i:[A-Z]+(?:_[A-Z]+)+)", value, _FLAGS)) or bool(
        _WORDS.fullmatch(value) and re.search(r"\w\.\w", value) and _ON_THE_SUBJECT.search(value)
    )


def _reads_a_variable(value: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+|\w*(?i:password|token|secret)\d", value))
