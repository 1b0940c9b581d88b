"""Reading a local clone, without Django. Nothing here writes to it or leaves a process running."""

from annotation.corpus.git.clone import Clone, is_hash
from annotation.corpus.git.diffs import DiffCounts, fill_diffs

__all__ = ["Clone", "DiffCounts", "fill_diffs", "is_hash"]
