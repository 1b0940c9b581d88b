"""All that a person is shown of a task. Pages and the API both use it, so blindness is decided here alone."""

from typing import Any

from django.db.models import Q, QuerySet

from annotation.corpus.display.blind import hide_author
from annotation.corpus.models import Comment, DiffFile, Run
from annotation.projects.db.prepared import prepared
from annotation.workflow import earlier, hooks, rounds
from annotation.workflow.models import Queue, Task


@prepared
def _with_subject(task_id: int) -> QuerySet[Task]:
    return Task.objects.select_related("batch", "comment__run", "pull").filter(pk=task_id)


@prepared
def _names(project_id: int) -> QuerySet[Run, str]:
    return Run.objects.filter(project=project_id).values_list("reviewer", flat=True)


@prepared
def _patch(pull_id: int, path: str) -> QuerySet[DiffFile, str]:
    named = DiffFile.objects.filter(Q(path=path) | Q(old_path=path), pull=pull_id)
    return named.order_by("position").values_list("patch", flat=True)


def load(task_id: int) -> Task:
    return _with_subject(task_id)[0]


def reviewer_names(project_id: int) -> tuple[str, ...]:
    return tuple(_names(project_id))


def anonymous(comment: Comment, names: tuple[str, ...]) -> dict[str, Any]:
    place = {"file_path": comment.file_path, "line_range": comment.line_range, "side": comment.side}
    return {"text": hide_author(comment.original_comment, names), **place}


def of_comment(comment: Comment) -> dict[str, Any]:
    """The comment and what its author could see."""
    pull, names = comment.pull, reviewer_names(comment.project_id)
    return {
        "comment": anonymous(comment, names),
        "pr": {"pr_id": pull.pr_id, "title": pull.title, "description": pull.description},
        "diff": "".join(_patch(pull.pk, comment.file_path or "")) or None,
        "earlier": [
            {"ref": earlier.ref(comment.pk, other.pk), "same_reviewer": other.run_id == comment.run_id}
            | anonymous(other, names)
            for other in reversed(earlier.before(comment))
        ],
    }


def own_answers(tasks: QuerySet[Task], project_id: int) -> list[dict[str, Any]]:
    """One person's answered tasks, for a list to choose from."""
    names = reviewer_names(project_id)
    return [
        {"id": task.pk, "label": task.label, **anonymous(task.comment, names)}
        for task in tasks.select_related("comment")
    ]


def subject(task: Task) -> dict[str, Any]:
    """For a dispute, also the answers and the thread."""
    task.comment.pull = task.pull
    shown = {"id": task.pk} | of_comment(task.comment)
    return shown | _dispute(task) if task.queue == Queue.ARBITRATION else shown


def for_assignee(task: Task) -> dict[str, Any]:
    return subject(task) | {
        "queue": task.queue,
        "batch": task.batch.number,
        "round": task.round,
        "note": task.batch.note if task.queue == Queue.LABELING else "",
        "seen_in_practice": task.batch.again and _saw_gold(task),
        "held_until": task.held_until,
        "answer": _answer(task) if task.label else None,
        "progress": rounds.progress(task.batch, task.queue),
    }


def for_party(task: Task, user_id: int) -> dict[str, Any]:
    return subject(task) | {"you": _side(task, user_id), "asked": bool(task.asked_at)}


def _saw_gold(task: Task) -> bool:
    return any(user == task.assignee_id for shown in hooks.shown_gold for _, user in shown([task.comment_id]))


def _answer(task: Task) -> dict[str, Any]:
    repeats = earlier.ref(task.comment_id, task.duplicate_of_id) if task.duplicate_of_id else None
    return rounds.answer_of(task).shown() | {"duplicate_of": repeats}


def _side(task: Task, user_id: int | None) -> str:
    return task.sides.get(user_id or 0, "Arbitrator")


def _dispute(task: Task) -> dict[str, Any]:
    answers = [
        {"by": _side(task, slot.assignee_id)} | _answer(slot) for slot in task.on_same_comment(Queue.LABELING)
    ]
    return {
        "answers": sorted(answers, key=lambda answer: answer["by"]),
        "thread": [{"by": _side(task, reply.author_id), "text": reply.text} for reply in task.replies.all()],
    }
