"""One PR of the gold set, linked on the spot."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Self

import msgspec
from django.http import Http404

from annotation.corpus.models import PullRequest
from annotation.projects.db.snapshot import snapshot
from annotation.projects.models import Project
from evaluation.gold.completeness import with_parts
from evaluation.gold.contents import Contents
from evaluation.gold.links import link_rows
from evaluation.scoring import Linked, ScoredComment, ScoredDefect


class NotInGoldSet(Http404):
    pass


@dataclass
class Sheet:
    project: Project
    pull: PullRequest
    linked: Linked
    comments: dict[int, ScoredComment]  # by the row's id
    defects: dict[str, ScoredDefect]
    version: str  # changes with anything that somebody may have decided on

    @classmethod
    def read(cls, project: Project, pk: int) -> Self:
        with snapshot():
            contents = Contents.gold(project, among=project.pulls.filter(pk=pk))
            if not (pull := with_parts(project, contents.pulls).first()):
                raise NotInGoldSet
            dataset, linked, comments = link_rows(project, contents)
        seen = dataset.comments, dataset.defects, pull.retired, [(r.reviewer, r.kind) for r in dataset.runs]
        version = sha256(msgspec.json.encode(seen)).hexdigest()[:16]
        return cls(project, pull, linked, comments, {d.defect_id: d for d in linked.defects}, version)

    def on(self, defect_id: str) -> dict[int, ScoredComment]:
        return {pk: scored for pk, scored in self.comments.items() if scored.defect_id == defect_id}

    def rows(self) -> list[dict[str, Any]]:
        """Each comment's record, with what scoring made of it."""
        return [
            msgspec.structs.asdict(scored.comment)
            | {"id": pk, "counts_as": scored.label, "link": scored.link, "hit": scored.hit}
            | {"defect_id": scored.defect_id if scored.defect_id in self.defects else None}
            for pk, scored in self.comments.items()
        ]

    @property
    def unconfirmed(self) -> list[int]:
        return [pk for pk, scored in self.comments.items() if scored.link == "proposed"]
