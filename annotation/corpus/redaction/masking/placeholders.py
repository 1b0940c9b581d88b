"""What stands in for a value. It holds no character that means something in a path, a diff or Markdown."""

import re
from hashlib import blake2b

OPEN = "‹"
PLACEHOLDER = re.compile(r"(‹(?:secret|email|user|domain|package|directory|term)-[0-9a-f]{12}›)")
_IN_ANY_CASE = frozenset({"email", "user", "domain"})
_LONGEST_VALUE = 5000


def kind_of(placeholder: str) -> str:
    return placeholder[1:].partition("-")[0]


class Placeholders:
    """Without the key, nobody can try values until one fits."""

    def __init__(self, key: bytes) -> None:
        self._keyed = blake2b(key=key, digest_size=6)
        self.values: dict[str, str] = {}  # what was masked so far, by placeholder
        self.count = 0

    def of(self, kind: str, value: str) -> str:
        return f"‹{kind}-{self.digest(value.lower() if kind in _IN_ANY_CASE else value)}›"

    def digest(self, text: str) -> str:
        digest = self._keyed.copy()
        digest.update(text.encode(errors="replace"))
        return digest.hexdigest()

    def put(self, kind: str, value: str) -> str:
        """`value` masked, but for the placeholders that it holds already."""
        if OPEN in value and len(parts := PLACEHOLDER.split(value)) > 1:
            parts[::2] = [self.put(kind, part) if part.strip() else part for part in parts[::2]]
            return "".join(parts)
        placeholder = self.of(kind, value)
        self.values[placeholder] = value
        self.count += 1
        return placeholder

    def stands_for(self, masked: str, text: str) -> bool:
        """Whether `masked` is `text` with some values masked, under whichever rules."""
        first, *parts = PLACEHOLDER.split(masked)
        at = len(first) if text.startswith(first) else -1
        for placeholder, literal in zip(parts[::2], parts[1::2], strict=True):
            if at < 0:
                break
            at = self._past(placeholder, literal, text, at)
        return at == len(text)

    def _past(self, placeholder: str, literal: str, text: str, at: int) -> int:
        if text.startswith(placeholder + literal, at):
            return at + len(placeholder + literal)
        kind, end = kind_of(placeholder), at
        while (end := text.find(literal, end + 1, at + _LONGEST_VALUE + len(literal))) >= 0:
            if self.of(kind, text[at:end]) == placeholder:
                return end + len(literal)
        return -1
