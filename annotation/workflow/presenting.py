"""All that a person is shown of a task. Pages and the API both use it, so blindness is decided here alone."""

from typing import Any

from django.db.models import Q, QuerySet

from annotation.corpus.display.blind import hide_author
from annotation.corpus.models import Comment, DiffFile, Run
from annotation.projects.db.prepared import prepared
from annotation.workflow import earlier, rounds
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


def subject(task: Task) -> dict[str, Any]:
    """The comment and what its author could see. For a dispute, also the two answers and the thread."""
    comment, names = task.comment, reviewer_names(task.project_id)
    shown = {
        "id": task.pk,
        "comment": anonymous(comment, names),
        "pr": {"pr_id": task.pull.pr_id, "title": task.pull.title, "description": task.pull.description},
        "diff": "".join(_patch(task.pull_id, comment.file_path or "")) or None,
        "earlier": [
            {"ref": earlier.ref(task, other.pk), "same_reviewer": other.run_id == comment.run_id}
            | anonymous(other, names)
            for other in reversed(earlier.before(comment))
        ],
    }
    return shown | _dispute(task) if task.queue == Queue.ARBITRATION else shown


def for_assignee(task: Task) -> dict[str, Any]:
    return subject(task) | {
        "queue": task.queue,
        "batch": task.batch.number,
        "round": task.round,
        "note": task.batch.note if task.queue == Queue.LABELING else "",
        "held_until": task.held_until,
        "answer": _answer(task) if task.label else None,
        "progress": rounds.progress(task.batch, task.queue),
    }


def for_party(task: Task, user_id: int) -> dict[str, Any]:
    return subject(task) | {"you": _side(task, user_id), "asked": bool(task.asked_at)}


def _answer(task: Task) -> dict[str, Any]:
    repeats = earlier.ref(task, task.duplicate_of_id) if task.duplicate_of_id else None
    return rounds.answer_of(task).shown() | {"duplicate_of": repeats}


def _side(task: Task, user_id: int | None) -> str:
    return "A" if user_id == task.labeller_a else "B" if user_id == task.labeller_b else "Arbitrator"


def _dispute(task: Task) -> dict[str, Any]:
    answers = [
        {"by": _side(task, slot.assignee_id)} | _answer(slot) for slot in task.on_same_comment(Queue.LABELING)
    ]
    return {
        "answers": sorted(answers, key=lambda answer: answer["by"]),
        "thread": [{"by": _side(task, reply.author_id), "text": reply.text} for reply in task.replies.all()],
    }
