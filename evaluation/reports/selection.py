"""Which leaderboard: that of the current gold set or of a release, whole or filtered."""

from dataclasses import asdict, dataclass
from hashlib import sha256
from typing import Any, Self

import msgspec

from annotation.corpus.records import Dataset
from annotation.projects.models import Project
from evaluation.gold.contents import Contents
from evaluation.gold.releases import release_dataset, release_settings
from evaluation.gold.settings import scoring_settings
from evaluation.scoring import Result, Settings, score


@dataclass(frozen=True)
class Selection:
    release: int | None = None
    repository: str | None = None
    category: str | None = None
    common_prs: bool = False

    @classmethod
    def among(cls, values: dict[str, Any]) -> Self:
        return cls(**{name: values[name] for name in cls.__dataclass_fields__ if name in values})

    @property
    def parameters(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value}

    @property
    def key(self) -> str:
        return sha256(msgspec.json.encode(self.parameters)).hexdigest()

    @property
    def unfiltered(self) -> Selection:
        return Selection(self.release)

    def is_current(self, revision: int, project: Project) -> bool:
        """Whether what was computed at `revision` still holds. For a release it always does."""
        return bool(self.release) or revision >= project.revision

    def read(self, project: Project) -> tuple[Dataset, Settings]:
        """Call inside a snapshot, and `score` outside it."""
        if self.release:
            release = project.releases.defer("report").get(pk=self.release)
            return release_dataset(release), release_settings(release)
        return Contents.gold(project).dataset(), scoring_settings(project)

    def score(self, dataset: Dataset, settings: Settings) -> Result:
        return score(
            dataset, settings, repository=self.repository, category=self.category, common_prs=self.common_prs
        )


WHOLE = Selection()
