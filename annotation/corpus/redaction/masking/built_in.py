"""The values that their shape gives away."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from annotation.corpus.redaction.masking import addresses, credentials, private_keys
from annotation.corpus.redaction.masking.finder import Finder, Span, linear, lines_with
from annotation.language import mark

KINDS = {
    "secret": mark("Secrets"),
    "email": mark("E-mail addresses"),
    "user": mark("Participants’ user names"),
}


class Shapes(Finder):
    def __init__(self, kinds: Collection[str]) -> None:
        self._secrets, self._addresses = "secret" in kinds, "email" in kinds
        self._signs = linear("|".join([credentials.SIGNS, private_keys.SIGN, addresses.SIGN]))

    def suspects(self, text: str) -> Mapping[int, Iterable[Span]]:
        found = lines_with(self._signs, text)
        if found and self._secrets and private_keys.SIGN in text:
            found.update(private_keys.find(text))
        return found

    def find(self, line: str, code: bool) -> Iterator[Span]:
        if self._secrets:
            yield from credentials.find(line)
        if self._addresses:
            yield from addresses.find(line)

    def kind_of_field(self, name: str, value: str) -> str | None:
        return "secret" if self._secrets and credentials.is_secret(name, value) else None
