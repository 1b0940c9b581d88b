"""Making, withdrawing and finding precedents."""

import re
import unicodedata
from typing import Any

from django.db import transaction
from django.http import Http404

from annotation.corpus.redaction.policy import masker_of
from annotation.guideline import rulings
from annotation.guideline.models import Precedent
from annotation.language import mark
from annotation.projects.models import Membership
from annotation.vocabulary import LABELS
from annotation.workflow.models import Batch, Queue, Task

_CHINESE = "\u3400-\u9fff"
_TERM = re.compile(rf"[{_CHINESE}]+|[^\W{_CHINESE}]+")


def _ruling(member: Membership, task_id: int) -> Task:
    """The arbitrator's own at any time, and anyone's once they may read it."""
    own = Task.objects.filter(project=member.project_id, queue=Queue.ARBITRATION, assignee=member.user)
    if task := own.filter(pk=task_id, label__isnull=False, conceded=False).first():
        return task
    if rulings.shown_by_id(member, [task_id]):
        return Task.objects.get(pk=task_id)
    raise Http404


@transaction.atomic
def make_precedent(*, member: Membership, task_id: int, rule: str = "") -> None:
    """Or reword its rule. Others find it once its batch is accepted."""
    task = _ruling(member, task_id)
    task.batch = Batch.locked(task.batch_id)
    rule = masker_of(member.project).value(rule)
    if not Precedent.objects.filter(ruling=task, rule=rule).exists():
        Precedent.objects.update_or_create(ruling=task, defaults={"project": member.project, "rule": rule})
        task.record(mark("made a precedent"), by=member.user, reason=rule)


@transaction.atomic
def withdraw_precedent(*, member: Membership, task_id: int) -> None:
    task = _ruling(member, task_id)
    withdrawn, _ = Precedent.objects.filter(ruling=task).delete()
    if withdrawn:
        task.record(mark("withdrew a precedent"), by=member.user)


def search(member: Membership, query: str = "") -> list[dict[str, Any]]:
    """Best first, else newest first. A label's capital letter on its own keeps the rulings with that label.

    Only the text as shown is searched, or a hidden name could be found by trying it.
    """
    found = rulings.shown(member, rulings.standing(member).filter(precedent__project=member.project_id))
    parts = unicodedata.normalize("NFKC", query).split()
    if labels := {part for part in parts if part in LABELS}:
        found = [precedent for precedent in found if precedent["label"] in labels]
    if not (terms := _terms(" ".join(part for part in parts if part not in labels))):
        return found
    scored = [(_share(terms, precedent), precedent) for precedent in found]
    return [precedent for share, precedent in sorted(scored, key=lambda pair: -pair[0]) if share > 0.5]


def _terms(query: str) -> list[list[str]]:
    """Each word, or for a run of Chinese, which may be several words, its pairs of characters."""
    return [
        [run[n : n + 2] for n in range(max(len(run) - 1, 1))] if re.match(f"[{_CHINESE}]", run) else [run]
        for run in _TERM.findall(query.casefold())
    ]


def _share(terms: list[list[str]], precedent: dict[str, Any]) -> float:
    comment = precedent["comment"]
    texts = (precedent["rule"], precedent["reason"], comment["text"], comment["file_path"] or "")
    text = unicodedata.normalize("NFKC", "\n".join(texts)).casefold()
    return sum(sum(piece in text for piece in term) / len(term) for term in terms) / len(terms)
