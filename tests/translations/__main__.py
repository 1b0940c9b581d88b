"""Brings the catalog in line with the source, compiles it, and lists what is left to translate."""

from tests.translations import catalog

current = catalog.updated(catalog.read())
catalog.PO.write_bytes(catalog.as_po(current))
catalog.MO.write_bytes(catalog.as_mo(current))
for message in catalog.untranslated(current):
    print("To translate:", message)
