"""How the layers above take part: each app that keeps text registers here, from its `redacting.py`."""

from collections.abc import Callable

from django.utils.module_loading import autodiscover_modules

from annotation.corpus.records import Record
lazy from annotation.corpus.redaction.sweep import Sweep


class Hooks[F]:
    def __init__(self) -> None:
        self._functions: list[F] = []

    def register(self, function: F) -> F:
        self._functions.append(function)
        return function

    def all(self) -> list[F]:
        autodiscover_modules("redacting")
        return self._functions


# Masks or drops what an app keeps, once the records are masked.
holders: Hooks[Callable[[Sweep], None]] = Hooks()
# Gets one PR's records before and after masking, in the same order, and whether people have seen its
# defects' ids. Returns the latter, changed or added to so that they score as the former did.
keepers: Hooks[Callable[[list[Record], list[Record], bool], list[Record]]] = Hooks()
