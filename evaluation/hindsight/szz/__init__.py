"""SZZ: later bug fixes whose changed lines blame back to a PR. It needs no Django. See docs/git.md."""

from evaluation.hindsight.szz.findings import Finding
from evaluation.hindsight.szz.search import Search, find_fixes

__all__ = ["Finding", "Search", "find_fixes"]
