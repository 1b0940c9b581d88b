"""Which rulings a person may read, and how they are shown. Precedents have their blindness decided here."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from django.db.models import F, Q, QuerySet

from annotation.corpus.display.blind import hide_author
from annotation.corpus.models import Comment
from annotation.projects.db import bulk
from annotation.projects.models import Membership, Project
from annotation.vocabulary import LABELS
from annotation.workflow import presenting
from annotation.workflow.models import Batch, Queue, Stage, Task

NEARBY = 5  # lines within which two comments may be about the same thing

_hidden = lru_cache(maxsize=4096)(hide_author)  # each keystroke of a search reads all precedents


# Each gives the PRs of the exercises that a person has yet to answer. The practice app adds its own.
practising: list[Callable[[Membership], Iterable[int]]] = []


def practised_pulls(member: Membership) -> list[int]:
    return [pull_id for source in practising for pull_id in source(member)]


def _under_way(member: Membership) -> Iterable[int]:
    batches = member.project.batches.exclude(stage__in=Batch.ENDED)
    tasks = Task.objects.filter(assignee=member.user_id, project=member.project_id, batch__in=batches)
    return tasks.filter(dropped=False).values_list("pull", flat=True).distinct()


def standing(member: Membership) -> QuerySet[Task]:
    """Rulings whose batch was accepted in their round, and whose letter is still the gold label."""
    disputes = Task.objects.filter(project=member.project_id, queue=Queue.ARBITRATION)
    ruled = disputes.filter(conceded=False, dropped=False)
    accepted = ruled.filter(batch__stage=Stage.ACCEPTED, round=F("batch__round"))
    gold = accepted.filter(comment__label=F("label"), comment__excluded=None, comment__queued=False)
    return gold.exclude(pull__in={*_under_way(member), *practised_pulls(member)}).order_by("-id")


def shown(member: Membership, rulings: QuerySet[Task]) -> list[dict[str, Any]]:
    """Those of some `standing` rulings that answer no comment in a batch under way, without any name."""
    tasks = list(rulings.select_related("comment", "pull", "precedent").defer("pull__description"))
    twinned = _with_open_twin(member, [task.comment for task in tasks])
    tasks = [task for task in tasks if task.comment_id not in twinned]
    reviewers = presenting.reviewer_names(member.project_id)
    without_names, first_labels = nameless(member.project), _first_labels(tasks)
    return [
        {
            "id": task.pk,
            "pr_id": task.pull.pr_id,
            "comment": {
                "text": _hidden(task.comment.original_comment, reviewers),
                **{name: getattr(task.comment, name) for name in ("file_path", "line_range", "side")},
            },
            **{name: getattr(task.comment, name) for name in ("label", "severity", "fix_size", "vague")},
            "first_labels": first_labels[task.comment_id, task.batch_id, task.round],
            "reason": without_names(task.reason),
            "guideline_version": task.guideline_version,
            "is_precedent": hasattr(task, "precedent"),
            "rule": without_names(task.precedent.rule) if hasattr(task, "precedent") else "",
        }
        for task in tasks
    ]


def shown_by_id(member: Membership, ids: Iterable[int]) -> list[dict[str, Any]]:
    return shown(member, standing(member).filter(pk__in=list(ids)))


def nameless(project: Project) -> Callable[[str], str]:
    """Takes the names of reviewers and members out of what an arbitrator wrote."""
    reviewers = presenting.reviewer_names(project.pk)
    people = _any_name(project.members.values_list("user__username", flat=True))
    return lambda text: people.sub("…", _hidden(text, reviewers))


def _any_name(names: Iterable[str]) -> re.Pattern[str]:
    """A name of one or two letters, such as A, would be found where nobody is meant."""
    long = sorted((name for name in names if len(name) > 2 or not name.isascii()), key=len, reverse=True)
    either = "|".join(map(re.escape, long)) or "(?!)"
    return re.compile(rf"@?(?<![A-Za-z0-9_])(?:{either})(?![A-Za-z0-9_])", re.IGNORECASE)


def _with_open_twin(member: Membership, comments: list[Comment]) -> set[int]:
    """A twin has the same words anywhere in the project, or lies at the same place in the same PR."""
    queued = Comment.objects.filter(project=member.project_id, queued=True)
    words, by_pull = set(), defaultdict(list)
    for some in bulk.chunks(comments):
        alike = Q(pull__in={c.pull_id for c in some}) | Q(
            original_comment__in={c.original_comment for c in some}
        )
        for pull_id, text, *place in queued.filter(alike).values_list(
            "pull", "original_comment", "file_path", "line_start", "line_end"
        ):
            words.add(_plain(text))
            by_pull[pull_id].append(place)
    return {
        comment.pk
        for comment in comments
        if _plain(comment.original_comment) in words
        or any(_is_near(comment, *place) for place in by_pull[comment.pull_id])
    }


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def _is_near(comment: Comment, path: Any, first: Any, last: Any) -> bool:
    if comment.file_path != path:
        return False
    if not (lines := comment.line_range) or first is None:
        return True
    return bool(first - NEARBY <= lines[1] and lines[0] <= last + NEARBY)


def _first_labels(rulings: list[Task]) -> dict[tuple[int, int, int], list[str]]:
    """In the labels' own order, which tells nothing of who gave them."""
    found = defaultdict(list)
    for some in bulk.chunks(rulings):
        slots = Task.objects.filter(comment__in=[task.comment_id for task in some], queue=Queue.LABELING)
        for comment_id, batch_id, round, label in slots.values_list("comment", "batch", "round", "label"):
            found[comment_id, batch_id, round].append(label)
    return {key: [x for x in LABELS for _ in range(labels.count(x))] for key, labels in found.items()}
