"""What the whole leaderboard keeps of its estimates, apart from their figures."""

from typing import Any, Self

from msgspec import Struct, msgpack

from annotation.projects.models import Project
from evaluation.reports.models import Leaderboard
from evaluation.reports.selection import WHOLE


class Doubts(Struct):
    """The ids of one run's comments that need people. They never leave the server."""

    uncertain: list[int] = []
    maybe_new: list[int] = []  # none of them is also in `uncertain`


class Record(Struct):
    accuracy: dict[str, Any] | None = None
    doubts: dict[str, Doubts] = {}  # by reviewer
    failed: bool = False  # the matcher did

    @classmethod
    def current(cls, project: Project) -> Self | None:
        """None while the leaderboard is older than the project."""
        boards = Leaderboard.objects.filter(project=project, key=WHOLE.key, revision__gte=project.revision)
        for packed in boards.values_list("estimates", flat=True):
            return msgpack.decode(packed, type=cls) if packed else cls()
        return None if project.revision else cls()

    def dump(self) -> bytes:
        return msgpack.encode(self)
