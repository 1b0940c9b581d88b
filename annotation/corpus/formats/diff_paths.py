"""The old and new path of a file, from the header lines of its diff."""

import re

QUOTED = r'"(?:[^"\\]|\\.)*+"'
_QUOTED_PAIR = re.compile(rf'({QUOTED}) (.+)|([^"]+) ({QUOTED})')
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|.)")
_CONTROLS = dict(zip(b"abtnvfr", b"\a\b\t\n\v\f\r", strict=True))
_NAMING = re.compile(r"(diff --git|---|\+\+\+|rename from|rename to|copy to) (.*?)\r?")
_PREFIX = re.compile(r"[abciow12]/")  # git's own, with those of diff.mnemonicPrefix and --no-index
_NO_FILE = "/dev/null"


def file_paths(header: list[str]) -> tuple[str, str]:
    """The path before and after. A file that is added, deleted or copied has only one."""
    named: dict[str, str] = {}
    for line in header:
        if match := _NAMING.fullmatch(line):
            named.setdefault(match[1], match[2])
    if "rename from" in named and "rename to" in named:
        return _renamed(
            unquote(named["rename from"]), unquote(named["rename to"]), named.get("diff --git", "")
        )
    if "copy to" in named:
        return (unquote(named["copy to"]),) * 2

    old, new = (unquote(named.get(side, _NO_FILE).partition("\t")[0]) for side in ("---", "+++"))
    if _NO_FILE in (old, new) and "diff --git" in named:
        old, new = map(unquote, _split_pair(named["diff --git"]))
    elif _NO_FILE in (old, new):
        path = new.removeprefix("b/") if old == _NO_FILE else old.removeprefix("a/")
        return path, path
    old, new = _without_prefixes(old, new)
    return old or new, new or old


def _renamed(old: str, new: str, names: str) -> tuple[str, str]:
    """A patch made with a prefix for a subfolder has that folder on its first line only."""
    folder = names.removeprefix("a/").rpartition(f"{old} b/")[0]
    return (folder + old, folder + new) if names == f"a/{folder}{old} b/{folder}{new}" else (old, new)


def _split_pair(names: str) -> tuple[str, str]:
    if match := _QUOTED_PAIR.fullmatch(names):
        return match[1] or match[3], match[2] or match[4]
    # Spaces are not quoted, but outside a rename both names are the same and the middle is the gap.
    middle = len(names) // 2
    if names[middle : middle + 1] == " ":
        return names[:middle], names[middle + 1 :]
    old, _, new = names.rpartition(" ")
    return old, new


def _without_prefixes(old: str, new: str) -> tuple[str, str]:
    (old_top, _, old_rest), (new_top, _, new_rest) = old.partition("/"), new.partition("/")
    same_below = old_rest and old_rest == new_rest  # as `diff -ru before after` writes it
    if old_top != new_top and (same_below or (_PREFIX.match(old) and _PREFIX.match(new))):
        return old_rest, new_rest
    return old.removeprefix("./"), new.removeprefix("./")


def unquote(name: str) -> str:
    """Git quotes an unusual path as a C string of UTF-8 bytes."""
    if len(name) < 2 or not name[0] == name[-1] == '"':
        return name
    raw = _ESCAPE.sub(_unescape, name[1:-1].encode(errors="replace"))
    return raw.decode(errors="replace").replace("\0", "\ufffd")


def _unescape(match: re.Match[bytes]) -> bytes:
    code = match[1]
    return bytes([int(code, 8) if len(code) == 3 else _CONTROLS.get(code[0], code[0])])
