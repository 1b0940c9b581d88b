from tests.access.rules import (
    ANNOTATORS,
    REASON,
    TEXT,
    WORKERS,
    Call,
    url,
)

URLS = {
    # Work. `queue` is each person's own, and so is the task; a person with neither tries another's.
    "work": url(judging=True, get=WORKERS),
    "next-card": url(judging=True, post=WORKERS),
    "recent-answers": url(judging=True, get=WORKERS),
    "card": url("task", True, get=WORKERS),
    "task-diff": url("task", True, get=WORKERS),
    "api-next": url(judging=True, post=WORKERS),
    "api-queue": url(judging=True, get=WORKERS),
    "api-task": url("task", True, get=WORKERS),
    "api-task-diff": url("task", True, get=WORKERS),
    "api-task-file": url("task", True, get=Call(WORKERS, status=404)),  # no clone has it
    "api-answer": url("task", True, put=Call(WORKERS, {"label": "S", **REASON})),
    "api-lease": url("task", True, post=WORKERS),
    "api-skip": url("task", True, post=Call(WORKERS, REASON)),
    "api-question": url("dispute", True, post=Call(frozenset({"arbitrator"}), TEXT)),
    "disputes": url(judging=True, get=ANNOTATORS),
    "api-disputes": url(judging=True, get=ANNOTATORS),
    "api-dispute": url("dispute", True, get=ANNOTATORS),
    "api-replies": url("dispute", True, post=Call(ANNOTATORS, TEXT)),
    "api-concession": url("dispute", True, post=ANNOTATORS),
}
