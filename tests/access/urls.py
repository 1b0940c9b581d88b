"""Who may use each URL. A new URL, or a new method on one, fails the walk until `areas/` lists it.

An area has `URLS`, and may have `furnish(world)`, which adds the rows that its URLs need.
"""

from importlib import import_module
from pathlib import Path

from django.urls import URLResolver, get_resolver

AREAS = [
    import_module(f"tests.access.areas.{path.stem}")
    for path in sorted(Path(__file__).with_name("areas").glob("*.py"))
]
URLS = {name: url for area in AREAS for name, url in area.URLS.items()}


def routes(patterns=None, arguments=()):
    """Each URL's name, view and the names of its arguments."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        names = (*arguments, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, names)
        else:
            yield entry.name, entry.callback, names
