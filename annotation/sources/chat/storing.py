"""A model's run in the project. Its `pr_ids` are also the record of how far it has come."""

from dataclasses import asdict
from typing import Any

from django.core.exceptions import ValidationError

from annotation.corpus.formats import InputFile, read_dataset
from annotation.corpus.importing import import_dataset
from annotation.corpus.records import BadInput, Dataset, Run
from annotation.language import tr
from annotation.projects.errors import Conflict
from annotation.projects.models import Project, User
from annotation.sources.chat.client import Chat, NoAnswer, Reply, Usage
from annotation.sources.chat.order import Order


def recorded(project: Project, order: Order) -> dict[str, Any]:
    return project.runs.filter(reviewer=order.reviewer).values_list("extra", flat=True).first() or {}


def still_to_review(project: Project, order: Order) -> tuple[list[str], list[str]]:
    """The PRs to send, and those that cannot be sent for want of a diff."""
    run = project.runs.filter(reviewer=order.reviewer).first()
    if run and run.pr_ids != [] and (run.extra or {}).get("fingerprint") != order.fingerprint:
        raise Conflict(
            tr(
                "The run {reviewer} was not made with this model, prompt and temperature. "
                "Give the new run a name of its own.",
                reviewer=repr(order.reviewer),
            )
        )
    pulls = project.pulls.all() if order.pr_ids else project.pulls.filter(retired=None)
    diffs = dict(pulls.order_by("id").values_list("pr_id", "diff_digest"))
    wanted = list(dict.fromkeys(order.pr_ids or diffs))
    if unknown := [pr_id for pr_id in wanted if pr_id not in diffs]:
        raise ValidationError(
            {"pr_ids": tr("The project has no PR {unknown}.", unknown=", ".join(unknown[:5]))}
        )
    if not any(diffs[pr_id] for pr_id in wanted):
        raise Conflict(tr("There is no PR with a diff to review. Import or pull some first."))
    done = set() if run is None else set(wanted if run.pr_ids is None else run.pr_ids)
    left = [pr_id for pr_id in wanted if pr_id not in done]
    return [pr_id for pr_id in left if diffs[pr_id]], [pr_id for pr_id in left if not diffs[pr_id]]


class RunStore:
    def __init__(self, project: Project, by: User | None, order: Order, chat: Chat) -> None:
        self.project, self.by, self.order, self.chat = project, by, order, chat

    def add(self, pr_id: str, reply: Reply) -> int:
        """Store an answer as the PR's review, and return how many comments it holds."""
        file = InputFile(tr("the answer"), reply.text.encode(), below_folder=pr_id)
        try:
            dataset = read_dataset(comments=[file], reviewer=self.order.reviewer, format="text")
            extra = dataset.runs[0].extra = self._record(reply.usage)
            if dataset.notes:
                extra["unread"] = extra.get("unread", {}) | {pr_id: list(dataset.notes)}
            return import_dataset(project=self.project, dataset=dataset, by=self.by).comments_added
        except BadInput as error:
            raise NoAnswer(tr("Unreadable: {problem}", problem=error.problems[0]), reply.usage) from None

    def charge(self, usage: Usage) -> None:
        """A failed answer is paid for too."""
        if usage != Usage():
            run = Run(reviewer=self.order.reviewer, pr_ids=(), extra=self._record(usage))
            import_dataset(project=self.project, dataset=Dataset(runs=[run]), by=self.by)

    def _record(self, usage: Usage) -> dict[str, Any]:
        before, order = recorded(self.project, self.order), self.order
        return {
            **before,
            "model": order.model,
            "prompt": order.prompt,
            "temperature": self.chat.temperature,
            "fingerprint": order.fingerprint,
            **{name: before.get(name, 0) + tokens for name, tokens in asdict(usage).items()},
        }
