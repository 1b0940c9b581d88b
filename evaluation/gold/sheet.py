"""One PR of the gold set, linked on the spot."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Self

import msgspec
from django.http import Http404

from annotation.corpus import records, stored
from annotation.corpus.models import PullRequest
from annotation.projects.db.snapshot import snapshot
from annotation.projects.models import Project
from evaluation.gold.completeness import with_parts
from evaluation.gold.contents import Contents, scoring_settings
from evaluation.scoring import Linked, ScoredComment, ScoredDefect, link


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
            comments = dict(stored.comments(contents.comments.filter(pull=pk), whole=False))
            dataset = records.Dataset(
                prs=list(stored.pulls(contents.pulls, whole=False)),
                comments=list(comments.values()),
                defects=list(stored.defects(contents.defects)),
                runs=contents.runs,
            )
        linked = link(dataset, scoring_settings(project))
        scored = {id(each.comment): each for each in linked.comments}
        seen = comments, dataset.defects, pull.retired, [(run.reviewer, run.kind) for run in dataset.runs]
        return cls(
            project,
            pull,
            linked,
            {pk: scored[id(comment)] for pk, comment in comments.items() if id(comment) in scored},
            {defect.defect_id: defect for defect in linked.defects},
            sha256(msgspec.json.encode(seen)).hexdigest()[:16],
        )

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
