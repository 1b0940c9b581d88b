"""The Chinese catalog, as translators edit it (.po) and as the product reads it (.mo)."""

import io

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from annotation.language import CATALOGS
from tests.translations import sources

PO = CATALOGS / "zh_Hans/LC_MESSAGES/django.po"
MO = PO.with_suffix(".mo")


def read():
    with PO.open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated(old):
    """Just the source's messages, in its order, with the translations that `old` has for them."""
    new = Catalog(locale=old.locale, fuzzy=False, header_comment=old.header_comment)
    new.mime_headers = old.mime_headers
    for path in sources.files():
        for context, text, plural in sources.messages(path):
            key, known = (text, plural) if plural else text, old.get(text, context)
            translation = known.string if known and known.id == key else None
            new.add(key, translation, [(path.relative_to(sources.ROOT).as_posix(), None)], context=context)
    return new


def as_po(catalog):
    write_po(text := io.BytesIO(), catalog, width=None, include_lineno=False)
    return text.getvalue()


def as_mo(catalog):
    write_mo(compiled := io.BytesIO(), catalog)
    return compiled.getvalue()


def untranslated(catalog):
    texts = {message.id: message.string for message in catalog if message.id}
    return [key for key, text in texts.items() if not (text and all(text))]
