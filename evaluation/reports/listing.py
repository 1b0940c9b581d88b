"""The comments, defects or PRs behind a number, as a sequence that loads only the slice that is asked for."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError

from annotation.corpus import admission
from annotation.corpus.models import Comment
from annotation.language import tr
from annotation.projects.models import Project
from evaluation.reports.reading import Board
from evaluation.reports.selection import Selection
from evaluation.scoring.report.behind import BEHIND, listed

Row = dict[str, Any]


def pull_ids(project: Project, pr_ids: Iterable[str]) -> dict[str, int]:
    return dict(project.pulls.filter(pr_id__in=set(pr_ids)).values_list("pr_id", "id"))


class Listing:
    def __init__(self, board: Board, kind: str, query: Row) -> None:
        self.project, self.kind, self.table = board.project, kind, board.table(kind)
        self.criteria = {name: value for name, value in query.items() if name not in Selection.__match_args__}
        for who, how in ("reviewer", "outcome"), ("other", "other_outcome"):
            if who in query:
                if board.run(query[who]).get("in_progress"):
                    raise ValidationError({who: tr("A run has no lists until people have judged all of it.")})
            elif how in query:
                raise ValidationError({how: tr("This needs `{field}` too.", field=who)})
        if "other" in query and query["other"] == query.get("reviewer"):
            raise ValidationError({"other": tr("Name another reviewer.")})
        self.rows = BEHIND[kind](self.table, self.criteria)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, part: slice) -> list[Row]:
        items = listed(self.table, self.rows[part])
        pulls = pull_ids(self.project, (item["pr_id"] for item in items))
        for item in items:
            item["pull"] = pulls.get(item["pr_id"])
        if self.kind == "comments":
            self._add_text(items, pulls)
        elif self.kind == "prs":
            titles = dict(self.project.pulls.filter(pk__in=pulls.values()).values_list("pk", "title"))
            for item in items:
                item["title"] = titles.get(item["pull"])
        # Only a PR of the gold set has a page.
        gold = set(
            admission.gold_pulls(self.project).filter(pk__in=pulls.values()).values_list("pk", flat=True)
        )
        return [item if item["pull"] in gold else item | {"pull": None} for item in items]

    def _add_text(self, items: list[Row], pulls: dict[str, int]) -> None:
        """Only the text: the label is the report's, which for a release may differ from today's."""
        runs = dict(self.project.runs.values_list("reviewer", "id"))
        wanted = [(item["pull"], runs.get(item["reviewer"]), item["key"]) for item in items]
        found = Comment.objects.filter(
            pull__in=pulls.values(),
            run__in={run for _, run, _ in wanted},
            key__in={key for *_, key in wanted},
        ).values_list("pull", "run", "key", "original_comment")
        texts: dict[tuple[Any, ...], str] = {row[:3]: row[3] for row in found}
        for item, identity in zip(items, wanted, strict=True):
            item["text"] = texts.get(identity, "")
