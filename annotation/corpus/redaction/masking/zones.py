"""High-risk patterns for masked paths, so that no file changes its zone."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from pathspec import GitIgnoreSpec

_MASKED_FOLDER = re.compile(r"[^›]*›[^/]*/")


def keep_zones(
    *,
    before: Sequence[str],
    after: Sequence[str],
    moved: Mapping[str, str],
    others: Callable[[], Iterable[str]],
) -> list[str]:
    """`after`, and patterns that put each `moved` path in the zone that `before` gave it.

    `others` gives the project's other paths, which a pattern for a whole folder must leave alone.
    """
    if not moved:
        return list(after)
    was, now = GitIgnoreSpec.from_lines(before).match_file, GitIgnoreSpec.from_lines(after).match_file
    # A masked path may be there as itself too, but only its source knows the zone.
    wanted = {path: was(path) for path, masked in moved.items() if path == masked}
    wanted |= {masked: was(path) for path, masked in moved.items() if path != masked}
    if not (strays := sorted(path for path in wanted if now(path) != wanted[path])):
        return list(after)
    wanted = {path: now(path) for path in others()} | wanted
    in_folder: dict[str, set[bool]] = {}
    for path, risky in wanted.items():
        in_folder.setdefault(_folder(path), set()).add(risky)
    added: dict[str, None] = {}
    for path in strays:
        whole = _folder(path) and len(in_folder[_folder(path)]) == 1
        place = f"{_literal(_folder(path))}**" if whole else _literal(path)
        added[f"{'' if wanted[path] else '!'}/{place.lstrip('/')}"] = None
    return [*(pattern for pattern in after if pattern not in added), *added]


def _folder(path: str) -> str:
    return match[0] if (match := _MASKED_FOLDER.match(path)) else ""


def _literal(path: str) -> str:
    return re.sub(r"[\\*?\[\]]| $", r"\\\g<0>", path)
