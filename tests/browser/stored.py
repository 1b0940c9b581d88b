"""What the server holds after a browser has acted."""

from annotation.workflow.models import Task


def answers(person):
    """The filled fields of each of the person's answers, by its comment's text."""
    tasks = Task.objects.filter(assignee=person.user, label__isnull=False)
    return {
        task.comment.original_comment: {name: value for name, value in vars(task.answer).items() if value}
        for task in tasks
    }


def labels(person):
    return {text: answer["label"] for text, answer in answers(person).items()}
