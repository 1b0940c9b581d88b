"""Short ways to write records, and the worked example of docs/scoring.md."""

from itertools import count

from annotation.corpus.records import Comment, Dataset, Defect, PullRequest
from evaluation.scoring import Settings, match_by_text, score

_serial = count()


def place(at):
    """`cart.py:3-5`, `cart.py:3`, `cart.py` or None."""
    path, _, lines = (at or "").partition(":")
    numbers = [int(n) for n in lines.split("-") if n]
    return {"file_path": path or None, "line_range": (numbers[0], numbers[-1]) if numbers else None}


def says(run, label, defect_id=None, *, pr="shop/1", at=None, text=None, **fields):
    text = text or f"w{next(_serial):03}"
    return Comment(
        pr_id=pr, reviewer=run, original_comment=text, label=label, defect_id=defect_id, **place(at), **fields
    )


def defect(defect_id, *, pr="shop/1", at=None, text="Listed.", **fields):
    return Defect(pr_id=pr, defect_id=defect_id, description=text, **place(at), **fields)


def by_name(report):
    return {run["name"]: run for run in report["runs"]}


def figures(comments, defects=(), *, prs=(), runs=(), stale=(), classify=match_by_text, **settings):
    dataset = Dataset(prs=list(prs), comments=list(comments), defects=list(defects), runs=list(runs))
    return by_name(score(dataset, Settings(**settings), stale=stale, classify=classify).report)


def pick(figures, names):
    return tuple(figures[name] for name in names.split())


def worked_example():
    return Dataset(
        prs=[
            PullRequest(pr_id="shop/1"),
            PullRequest(pr_id="shop/2", risk_tolerance="S"),
            PullRequest(pr_id="shop/3"),
        ],
        defects=[
            defect("d1", at="payments/charge.py:5-9", severity="critical", fix_size="M", category="security"),
            defect("d2", at="stock/shelf.py:20-26", severity="high", fix_size="S", source="bug_fix"),
            defect("d3", pr="shop/2", at="stock/audit.py:7", severity="low", fix_size="L"),
        ],
        comments=[
            says("terse", "P", "d1"),
            says("terse", "P", "d4", pr="shop/3", at="stock/dump.py:4", severity="medium", fix_size="S"),
            says("terse", "H", pr="shop/2"),
            *(says("chatty", "P", "d2") for _ in range(3)),
            says("chatty", "P", "d3", pr="shop/2"),
            *(says("chatty", "S", pr=f"shop/{n}") for n in (1, 2, 3)),
            says("chatty", "D", pr="shop/3"),
            *(says("chatty", "F", pr=f"shop/{n}") for n in (1, 3)),
        ],
    )


def contest(hits_by_run, prs=30):
    """One defect a PR and one comment a run on each: a hit on that run's first so many PRs, else S."""
    return Dataset(
        defects=[defect("d", pr=f"shop/{n}") for n in range(prs)],
        comments=[
            says(run, *(("P", "d") if n < hits else ("S",)), pr=f"shop/{n}")
            for run, hits in hits_by_run.items()
            for n in range(prs)
        ],
    )
