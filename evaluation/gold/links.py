"""Linking a few PRs on the spot, and storing links so that nothing is proposed again."""

from collections.abc import Mapping
from typing import NamedTuple

from annotation.corpus import records, stored
from annotation.corpus.models import Comment
from annotation.projects.db import bulk
from annotation.projects.models import Project
from evaluation.gold.contents import Contents
from evaluation.gold.settings import scoring_settings
from evaluation.scoring import Linked, ScoredComment, link


class LinkedRows(NamedTuple):
    dataset: records.Dataset
    linked: Linked
    comments: dict[int, ScoredComment]  # by the row's id


def link_rows(project: Project, contents: Contents) -> LinkedRows:
    # Not `contents.comments`, for which SQLite would read all of the project's.
    reviewers = [run.reviewer for run in contents.runs]
    rows = Comment.objects.filter(pull__in=contents.pulls, run__reviewer__in=reviewers)
    comments = dict(stored.comments(rows, whole=False))
    prs, defects = list(stored.pulls(contents.pulls, whole=False)), list(stored.defects(contents.defects))
    dataset = records.Dataset(prs=prs, comments=list(comments.values()), defects=defects, runs=contents.runs)
    linked = link(dataset, scoring_settings(project))
    pks = {id(comment): pk for pk, comment in comments.items()}
    return LinkedRows(dataset, linked, {pks[id(scored.comment)]: scored for scored in linked.comments})


def is_finding(scored: ScoredComment) -> bool:
    return scored.comment.label in ("P", "H")


def kept_link(scored: ScoredComment) -> tuple[str | None, records.LinkState | None]:
    """The `defect_id` and `link_state` with which a comment keeps the link that it has now."""
    if not is_finding(scored):
        return scored.comment.defect_id, scored.comment.link_state
    if scored.defect_id:
        return scored.defect_id, "proposed" if scored.link == "proposed" else None
    return None, scored.comment.link_state or "proposed"


def keep_links(comments: Mapping[int, ScoredComment]) -> None:
    """Store these comments' proposals as they stand, still unconfirmed."""
    loose = {pk: c for pk, c in comments.items() if not (c.comment.defect_id or c.comment.link_state)}
    rows = [(*kept, pk) for pk, scored in loose.items() if any(kept := kept_link(scored))]
    bulk.update(Comment, ("defect_id", "link_state"), rows)
