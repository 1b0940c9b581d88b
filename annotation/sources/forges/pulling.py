"""A pull from start to end. Each PR is stored by itself, so whatever stops it loses nothing."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import ValidationError

from annotation.corpus.formats.forges.model import Pull
from annotation.corpus.formats.forges.rows import rows_of
from annotation.corpus.formats.reader import left_out_lines
from annotation.corpus.importing import Summary
from annotation.corpus.records import BadInput
from annotation.language import tr
from annotation.projects.models import Project, User
from annotation.sources.forges import storing
from annotation.sources.forges.calls import Calls, Refusal
from annotation.sources.forges.order import FORGES, Order
from annotation.sources.forges.remote import Forge
from annotation.sources.services import Service, ServiceError

MOST_FAILURES_IN_A_ROW = 10


@dataclass
class Result:
    found: int = 0
    unchanged: int = 0
    stored: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)
    without_diff: dict[str, str] = field(default_factory=dict)
    failed: dict[str, str] = field(default_factory=dict)
    stopped: str = ""  # why it did not reach the end

    def lines(self) -> list[str]:
        lines = [tr("PRs found: {n:,}", n=self.found), *Summary(**self.stored).lines()]
        if self.unchanged:
            lines.append(tr("PRs unchanged since the last pull: {n:,}", n=self.unchanged))
        return lines + left_out_lines(self.left_out)

    def error(self) -> str:
        if self.stopped and self.found:
            return tr("{stopped} Pulling again goes on from here.", stopped=self.stopped)
        if self.stopped or not self.failed:
            return self.stopped
        failed = len(self.failed)
        return tr("{n:,} of {found:,} PRs failed. Pulling again tries them.", n=failed, found=self.found)


def pull(
    *,
    project: Project,
    by: User | None,
    service: Service,
    order: Order,
    patience: float,
    report: Callable[[str], None],
) -> Result:
    """`patience` is the longest wait for a rate limit, in seconds."""
    kind, result, in_a_row = FORGES[order.forge], Result(), 0
    with service.client(headers=kind.headers(service.secret)) as client:
        forge = kind(Calls(service, client, patience, report), order.repository)
        try:
            report(tr("Listing the PRs"))
            wanted = _wanted(forge, order)
            result.found = len(wanted)
            for done, (number, listed) in enumerate(wanted.items(), 1):
                report(tr("PR {number}: {done:,} of {n:,}", number=number, done=done, n=len(wanted)))
                try:
                    _take(project, by, forge, order, number, listed, result)
                    in_a_row = 0
                except (Refusal, BadInput, ValidationError) as error:
                    result.failed[f"{order.repository}/{number}"] = _cause(error, forge)
                    if (in_a_row := in_a_row + 1) == MOST_FAILURES_IN_A_ROW and not order.numbers:
                        raise ServiceError(tr("{in_a_row} PRs in a row failed.", in_a_row=in_a_row)) from None
        except (ServiceError, ValidationError) as error:
            result.stopped = _cause(error, forge)
    return result


def _wanted(forge: Forge, order: Order) -> dict[int, Pull | None]:
    if order.numbers:
        return dict.fromkeys(order.numbers)
    listed = {
        int(each.pr_id.rpartition("/")[2]): each for each in forge.recent(order.since) if order.covers(each)
    }
    return dict(sorted(listed.items()))


def _take(
    project: Project,
    by: User | None,
    forge: Forge,
    order: Order,
    number: int,
    listed: Pull | None,
    result: Result,
) -> None:
    if listed and storing.is_current(project, listed, order.choices):
        result.unchanged += 1
        return
    remote = forge.open(number)
    if storing.is_current(project, remote.pull, order.choices):
        result.unchanged += 1
        return
    pr_id = remote.pull.pr_id
    rows = rows_of(remote.review(), remote, order.choices, storing.pinned_head(project, pr_id))
    summary = storing.store(project=project, by=by, pull=remote.pull, choices=order.choices, rows=rows)
    # A run grows with every PR, which is not worth counting.
    result.stored.update({name: n for name, n in summary.changes().items() if name != "runs_updated"})
    result.left_out.update(rows.left_out)
    if not storing.has_diff(project, pr_id):
        result.without_diff[pr_id] = rows.gap


def _cause(error: Exception, forge: Forge) -> str:
    cause = forge.calls.service.masked(str(error))
    if isinstance(error, ValidationError):
        return tr("The answer is not what {title}'s API sends: {cause}.", title=forge.title, cause=cause)
    if isinstance(error, Refusal) and error.status in (403, 404):
        return tr("{cause}. Check the name and the base URL, and that the token may read it.", cause=cause)
    return cause
