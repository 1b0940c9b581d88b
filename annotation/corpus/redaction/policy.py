"""What a project masks. All that stores or sends text gets its masker, and its leave to send, here."""

from collections.abc import Iterable
from typing import TypedDict

from annotation.corpus.redaction.masking.built_in import KINDS
from annotation.corpus.redaction.masking.masker import Masker
from annotation.corpus.redaction.masking.rules import Rule
from annotation.corpus.redaction.models import KnownValues, Redaction
from annotation.language import mark, tr
from annotation.projects.db import bulk
from annotation.projects.errors import Conflict
from annotation.projects.models import Project

UNSETTLED = mark("New redaction rules are being applied to the stored data. Try again when that is done.")


class Entry(TypedDict):
    id: int
    kind: str
    value: str
    applied: bool  # until then it is a draft, which only the preview uses


def policy_of(project: Project) -> Redaction:
    """It is stored with the first text that it masks, so reading needs no write."""
    return Redaction.objects.filter(project=project).first() or Redaction(project=project)


def stored_policy(project: Project) -> Redaction:
    """Call with the project locked."""
    return Redaction.objects.get_or_create(project=project)[0]


def masker_for(policy: Redaction, *, drafts: bool = False) -> Masker:
    rules = [Rule(entry["kind"], entry["value"]) for entry in policy.rules if drafts or entry["applied"]]
    return Masker(bytes.fromhex(policy.key), KINDS.keys() - {*policy.kinds_off}, rules)


def masker_of(project: Project) -> Masker:
    return masker_for(policy_of(project))


def known_values(project: Project, pr_ids: Iterable[str]) -> dict[str, set[str]]:
    rows = KnownValues.objects.filter(project=project).values_list("pr_id", "placeholders")
    return {pr_id: set(known) for some in bulk.chunks(pr_ids) for pr_id, known in rows.filter(pr_id__in=some)}


def is_settled(project: Project, *, read_at: int | None = None) -> bool:
    """Whether stored text may leave. `read_at` is the project's revision when it was read, if earlier."""
    policy = policy_of(project)
    return not policy.pending and (read_at is None or read_at >= policy.masked_at)


def require_settled(project: Project, *, read_at: int | None = None) -> None:
    if not is_settled(project, read_at=read_at):
        raise Conflict(tr(UNSETTLED))
