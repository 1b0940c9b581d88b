"""Who may use each URL. A new URL, or a new method on one, fails the walk until `areas/` lists it.

An area has `URLS`, and may have `furnish(world)`, which adds the rows that its URLs need.
"""

from importlib import import_module
from pathlib import Path

AREAS = [
    import_module(f"tests.access.areas.{path.stem}")
    for path in sorted(Path(__file__).with_name("areas").glob("*.py"))
]
URLS = {name: url for area in AREAS for name, url in area.URLS.items()}
