"""A lead's changes to what is masked. The history says that they were made, and never with which terms."""

from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.http import Http404

from annotation.corpus.redaction.masking import rules
from annotation.corpus.redaction.masking.built_in import KINDS
from annotation.corpus.redaction.models import Redaction
from annotation.corpus.redaction.policy import Entry, masker_for, stored_policy
from annotation.corpus.redaction.sweep import Sweep
from annotation.language import mark, tr
from annotation.projects.jobs.queue import enqueue
from annotation.projects.jobs.runner import report_progress
from annotation.projects.locking import lock
from annotation.projects.models import Event, Job, Project, User

REDACT = "corpus.redact"
MOST_RULES, MOST_PATTERNS = 500, 20


@transaction.atomic
def add_rules(*, project: Project, kind: str, values: Collection[str]) -> list[Entry]:
    """As drafts. One that the project has already is passed over."""
    lock(project)
    policy, added = stored_policy(project), []
    for number, value in enumerate(values, 1):
        try:
            rule = rules.checked(kind, value)
        except ValueError as error:
            message = tr("Line {number}: {error}", number=number, error=error)
            raise ValidationError({"values": message if len(values) > 1 else str(error)}) from None
        if all(rule != (entry["kind"], entry["value"]) for entry in policy.rules):
            policy.last_rule += 1
            added.append(Entry(id=policy.last_rule, kind=kind, value=rule.value, applied=False))
            policy.rules.append(added[-1])
    if len(policy.rules) > MOST_RULES or sum(e["kind"] == "pattern" for e in policy.rules) > MOST_PATTERNS:
        limit = tr(
            "A project may have {rules} rules, and {patterns} regular expressions among them.",
            rules=MOST_RULES,
            patterns=MOST_PATTERNS,
        )
        raise ValidationError({"values": limit})
    policy.save()
    return added


@transaction.atomic
def remove_rule(*, project: Project, rule: int, by: User | None) -> None:
    """What it has masked stays masked."""
    lock(project)
    policy = stored_policy(project)
    if not (entry := next((entry for entry in policy.rules if entry["id"] == rule), None)):
        raise Http404
    policy.rules.remove(entry)
    policy.save()
    if entry["applied"]:
        Event.objects.create(
            project=project, actor=by, action=mark("removed a redaction rule"), detail={"rule": rule}
        )


@transaction.atomic
def apply_rules(*, project: Project, by: User | None) -> Job:
    """The drafts become rules. With none, stored text is masked once more."""
    lock(project)
    policy = stored_policy(project)
    drafts = [entry["id"] for entry in policy.rules if not entry["applied"]]
    policy.rules = [entry | {"applied": True} for entry in policy.rules]
    detail = {"rules": drafts} if drafts else {}
    Event.objects.create(project=project, actor=by, action=mark("applied redaction rules"), detail=detail)
    return _mask_stored(policy, by)


@transaction.atomic
def set_kinds(*, project: Project, kinds: Collection[str], reason: str = "", by: User | None) -> None:
    """`kinds` are the built-in ones that stay on."""
    lock(project)
    policy = stored_policy(project)
    before, off = set(policy.kinds_off), KINDS.keys() - {*kinds}
    if off == before:
        return
    if off - before and not reason.strip():
        raise ValidationError(
            {"reason": tr("Say why this may be stored unmasked. The history keeps the reason.")}
        )
    reason = masker_for(policy, drafts=True).value(reason)
    policy.kinds_off = sorted(off)
    policy.save()
    detail = {"turned_off": sorted(off - before), "turned_on": sorted(before - off)}
    detail = {name: some for name, some in detail.items() if some}
    Event.objects.create(
        project=project, actor=by, action=mark("changed redaction"), detail=detail, reason=reason
    )
    if before - off:
        _mask_stored(policy, by)


def _mask_stored(policy: Redaction, by: User | None) -> Job:
    policy.pending = True
    policy.save()
    return enqueue(project=policy.project, name=REDACT, by=by)


def run_redaction(job: Job) -> dict[str, Any]:
    report_progress(job, tr("Masking the stored data"))
    with transaction.atomic():
        lock(job.project)
        sweep = Sweep(job.project)
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA secure_delete = ON")  # or the old text stays in the file's free pages
        if sweep.policy.pending:  # an import may have done it first
            sweep.everything()
        transaction.on_commit(_empty_log)
    return {"records": sweep.changed}


def _empty_log() -> None:
    """While a server holds SQLite open, the old text stays in its file and its log until a checkpoint."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
