"""Sends a project's PRs to a model. Each answer is stored as it comes, so the same order again resumes."""

from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, field
from hashlib import sha256

from annotation.corpus import stored
from annotation.corpus.redaction.policy import UNSETTLED, is_settled, masker_of
from annotation.language import mark, tr
from annotation.projects.db.locks import process_lock
from annotation.projects.errors import Conflict
from annotation.projects.models import Project, User
from annotation.sources.chat.client import Chat, NoAnswer, Reply, Unavailable
from annotation.sources.chat.order import Order, material
from annotation.sources.chat.storing import RunStore, recorded, still_to_review
from annotation.sources.services import Service, ServiceError

ATTEMPTS = 2  # for each PR, besides the client's own retries
MAX_OUTAGES = 5  # in a row, after which the endpoint is taken to be down

Progress = Callable[[str], None]


@dataclass
class Outcome:
    reviewed: int = 0
    comments: int = 0
    left: int = 0  # those that failed, and those not reached
    without_diff: int = 0
    failed: dict[str, str] = field(default_factory=dict)
    stopped: str = ""
    # Of the whole run, with its earlier sittings
    prompt_tokens: int = 0
    completion_tokens: int = 0
    unread: dict[str, list[str]] = field(default_factory=dict)

    def lines(self) -> list[str]:
        counts = {
            mark("comments added: {n:,}"): self.comments,
            mark("PRs still to review: {n:,}"): self.left,
            mark("PRs not sent for want of a diff: {n:,}"): self.without_diff,
            mark("the run's input tokens: {n:,}"): self.prompt_tokens,
            mark("the run's output tokens: {n:,}"): self.completion_tokens,
        }
        return [
            tr("PRs reviewed: {n:,}", n=self.reviewed),
            *(tr(line, n=n) for line, n in counts.items() if n),
        ]

    def error(self) -> str:
        if not self.left:
            return ""
        return tr(
            "{cause} PRs without an answer are left out of the run. Run it again to try just those.",
            cause=self.stopped or tr("Some PRs failed."),
        )


def review(*, project: Project, by: User | None, service: Service, order: Order, report: Progress) -> Outcome:
    """`report` is called before each request, and may raise `ServiceError` to stop."""
    with process_lock(f"review-{project.pk}-{sha256(order.reviewer.encode()).hexdigest()[:16]}") as taken:
        if not taken:
            raise Conflict(tr("The run {reviewer} is under way already.", reviewer=repr(order.reviewer)))
        pr_ids, without_diff = still_to_review(project, order)
        outcome = Outcome(left=len(pr_ids), without_diff=len(without_diff))
        with closing(Chat(service, order.model, order.temperature)) as chat:
            _Sitting(RunStore(project, by, order, chat), pr_ids, outcome).work(report)
    record = recorded(project, order)
    for name in ("prompt_tokens", "completion_tokens", "unread"):
        setattr(outcome, name, record.get(name, getattr(outcome, name)))
    return outcome


class _Sitting:
    """Other threads only wait for the model. The database is used from this one."""

    def __init__(self, store: RunStore, pr_ids: list[str], outcome: Outcome) -> None:
        self.store, self.waiting, self.outcome = store, deque(pr_ids), outcome
        self.attempts: Counter[str] = Counter()
        self.outages = 0

    def work(self, report: Progress) -> None:
        store, outcome, total = self.store, self.outcome, len(self.waiting)
        asked: dict[Future[Reply], str] = {}
        with ThreadPoolExecutor(store.order.parallel) as pool:
            # After a stop, the answers under way are still taken: they are paid for.
            while asked or (self.waiting and not outcome.stopped):
                try:
                    while self.waiting and not outcome.stopped and len(asked) < store.order.parallel:
                        counts = {"n": outcome.reviewed, "total": total, "pr_id": self.waiting[0]}
                        report(tr("Reviewed {n:,} of {total:,} PRs; sending {pr_id}", **counts)[:200])
                        if not is_settled(store.project):
                            raise ServiceError(tr(UNSETTLED))
                        prompt = masker_of(store.project).value(store.order.prompt)
                        [pr] = stored.pulls(store.project.pulls.filter(pr_id=self.waiting.popleft()))
                        asked[pool.submit(store.chat.ask, prompt, material(pr))] = pr.pr_id
                    for answer in wait(asked, return_when=FIRST_COMPLETED).done:
                        self._take(asked.pop(answer), answer)
                except ServiceError as error:
                    outcome.stopped = str(error)

    def _take(self, pr_id: str, answer: Future[Reply]) -> None:
        outcome = self.outcome
        try:
            outcome.comments += self.store.add(pr_id, answer.result())
        except NoAnswer as failure:
            self.store.charge(failure.usage)
            outcome.failed[pr_id] = str(failure)
            self.attempts[pr_id] += 1
            if self.attempts[pr_id] < ATTEMPTS:
                self.waiting.append(pr_id)
            self.outages = self.outages + 1 if isinstance(failure, Unavailable) else 0
            if self.outages >= MAX_OUTAGES:
                raise ServiceError(
                    tr("The endpoint failed {most} times in a row.", most=MAX_OUTAGES)
                ) from None
        else:
            outcome.failed.pop(pr_id, None)
            outcome.reviewed, outcome.left, self.outages = outcome.reviewed + 1, outcome.left - 1, 0
