"""The gold set as a release holds it: every link stored, and no comment's text."""

from compression import zstd
from dataclasses import dataclass
from hashlib import sha256
from typing import Self

import msgspec
from msgspec.structs import replace

from annotation.corpus import records, stored
from annotation.corpus.formats.writing import to_row
from annotation.projects.models import Project
from evaluation.gold.contents import Contents, lean
from evaluation.gold.links import kept_link
from evaluation.gold.settings import scoring_settings
from evaluation.scoring import Settings, link_by_place_and_wording
from evaluation.scoring.resolving import tie
from evaluation.scoring.scope import select


class FrozenPull(msgspec.Struct):
    pk: int
    pr: records.PullRequest
    comments: dict[int, records.Comment] = {}  # by the id of the row that has the text
    defects: list[records.Defect] = []

    def pack(self) -> bytes:
        bare = {pk: replace(c, original_comment="", extra={}) for pk, c in self.comments.items()}
        return zstd.compress(msgspec.json.encode(replace(self, comments=bare)))

    @classmethod
    def unpack(cls, packed: bytes | memoryview) -> Self:
        return msgspec.json.decode(zstd.decompress(packed), type=cls)


@dataclass
class Frozen:
    pulls: list[FrozenPull]
    runs: list[records.Run]
    settings: Settings
    guideline: str

    @classmethod
    def read(cls, project: Project, contents: Contents) -> Self:
        """Call inside a snapshot, and `keep_links` outside it."""
        pks = dict(contents.pulls.values_list("pr_id", "id"))
        pulls = {pr.pr_id: FrozenPull(pks[pr.pr_id], pr) for pr in stored.pulls(contents.pulls, whole=False)}
        for pk, comment in stored.comments(contents.comments):
            pulls[comment.pr_id].comments[pk] = lean(comment)
        for defect in stored.defects(contents.defects):
            pulls[defect.pr_id].defects.append(defect)
        return cls(list(pulls.values()), contents.runs, scoring_settings(project), project.guideline)

    def keep_links(self) -> None:
        for case in select(self.dataset()).cases.values():
            for scored in tie(case, link_by_place_and_wording):
                scored.comment.defect_id, scored.comment.link_state = kept_link(scored)

    def dataset(self) -> records.Dataset:
        return records.Dataset(
            prs=[pull.pr for pull in self.pulls],
            comments=[comment for pull in self.pulls for comment in pull.comments.values()],
            defects=[defect for pull in self.pulls for defect in pull.defects],
            runs=self.runs,
        )

    def hash(self) -> str:
        """The same in any installation and order. It leaves out all text that redaction may mask."""
        dataset = self.dataset()
        # Rows leave out defaults, so a field that records gain later changes no hash.
        parts = [
            ("rules", self.settings, self.guideline),
            *(("run", to_row(replace(run, extra={}))) for run in dataset.runs),
            *(("pr", to_row(pr), pr.files) for pr in dataset.prs),
            *(("comment", to_row(_without_text(c)), c.key) for c in dataset.comments),
            *(("defect", to_row(_without_words(defect))) for defect in dataset.defects),
        ]
        digests = sorted(sha256(msgspec.json.encode(part, order="sorted")).digest() for part in parts)
        return sha256(b"".join(digests)).hexdigest()


def _without_text(comment: records.Comment) -> records.Comment:
    return replace(comment, original_comment="", extra={}, excluded=_there(comment.excluded))


def _without_words(d: records.Defect) -> records.Defect:
    return replace(
        d, description="", extra={}, reproduction=_there(d.reproduction), withdrawn=_there(d.withdrawn)
    )


def _there(text: str | None) -> str | None:
    return "yes" if text else None
