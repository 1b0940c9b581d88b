"""Which PRs, runs, comments and defects take part, in an order that owes nothing to the input's."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from annotation.corpus.records import BadInput, Comment, Dataset, Defect, Problem, PullRequest, Record, Run
from annotation.corpus.staleness import STALE
from annotation.vocabulary import RunKind
from evaluation.scoring.breakdowns import UNKNOWN
from evaluation.scoring.stale import Revisions


class Entrant(Struct):
    kind: RunKind
    pr_ids: frozenset[str]
    judged: bool = True


class Case(Struct):
    """One PR with its records."""

    pr: PullRequest
    revisions: Revisions
    comments: list[Comment] = field(default_factory=list)
    defects: list[Defect] = field(default_factory=list)


class Scope(Struct):
    cases: dict[str, Case]
    runs: dict[str, Entrant]
    not_admitted: list[str]
    left_out: Counter[str]


def select(dataset: Dataset, *, common_prs: bool = False, repository: str | None = None) -> Scope:
    records = _index(dataset.runs, lambda run: run.reviewer, "runs")
    waiting = {name for name, run in records.items() if run.admitted is False}
    comments = [comment for comment in dataset.comments if comment.reviewer not in waiting]
    names = sorted((records.keys() | {comment.reviewer for comment in comments}) - waiting)
    stated = [records.get(name) or Run(reviewer=name) for name in names]

    prs = _index(dataset.prs, lambda pr: pr.pr_id, "prs")
    everything = frozenset(prs) or frozenset(
        {comment.pr_id for comment in comments}.union(
            (defect.pr_id for defect in dataset.defects), *(run.pr_ids or () for run in stated)
        )
    )
    prs = prs or {pr_id: PullRequest(pr_id=pr_id) for pr_id in everything}
    pr_ids = chosen = frozenset(
        pr_id for pr_id, pr in prs.items() if repository in (None, pr.repository_name or UNKNOWN)
    )
    if common_prs:
        pr_ids = chosen.intersection(*(run.pr_ids for run in stated if run.pr_ids is not None))
    elsewhere = [run for run in stated if run.commits]
    cases = {pr_id: Case(prs[pr_id], Revisions(prs[pr_id], elsewhere)) for pr_id in sorted(pr_ids)}
    runs = {
        run.reviewer: Entrant(run.kind or "replay", pr_ids if run.pr_ids is None else pr_ids & {*run.pr_ids})
        for run in stated
    }

    left_out = Counter(
        prs_other_repositories=len(everything) - len(chosen),
        prs_not_common=len(chosen) - len(pr_ids),
        runs_not_admitted=len(waiting),
        comments_not_admitted=len(dataset.comments) - len(comments),
    )
    for comment in comments:
        run = runs[comment.reviewer]
        if elsewhere and comment.pr_id in cases:
            comment = cases[comment.pr_id].revisions.pin(comment)
        if comment.excluded:
            left_out["comments_stale" if comment.excluded == STALE else "comments_excluded"] += 1
        elif comment.pr_id not in run.pr_ids:
            left_out["comments_outside_run" if comment.pr_id in cases else "comments_outside_prs"] += 1
        else:
            cases[comment.pr_id].comments.append(comment)
            run.judged &= comment.label is not None
    for defect in _index(dataset.defects, lambda d: (d.pr_id, d.defect_id), "defects").values():
        if defect.pr_id in cases:
            cases[defect.pr_id].defects.append(defect)
        else:
            left_out["defects_outside_prs"] += 1
    for case in cases.values():
        case.comments.sort(key=_order)
        case.defects.sort(key=lambda defect: defect.defect_id)
    return Scope(cases, runs, sorted(waiting), left_out)


def _order(c: Comment) -> tuple[Any, ...]:
    """`key` comes last and so decides no figure: library users may leave it empty."""
    return (
        c.reviewer,
        c.file_path or "",
        c.line_range or (),
        c.side,
        c.original_comment,
        c.label or "",
        c.severity or "",
        c.fix_size or "",
        c.category or "",
        c.reviewer_severity or "",
        c.reviewer_category or "",
        c.defect_id or "",  # late, so that storing a proposed link moves nothing
        c.key,
    )


def _index[R: Record, K: (str, tuple[str, str])](
    records: Iterable[R], identify: Callable[[R], K], what: str
) -> dict[K, R]:
    """Two records that disagree are refused, since either choice would depend on their order."""
    index: dict[K, R] = {}
    for record in records:
        first = index.setdefault(identify(record), record)
        if first is not record and replace(first, origin=record.origin, extra=record.extra) != record:
            file, row = record.origin or (what, None)
            raise BadInput([Problem(file, row, "", f"two different records for {identify(record)}")])
    return index
