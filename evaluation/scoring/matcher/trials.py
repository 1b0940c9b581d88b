"""Hiding one run's labels at a time, to see what a matcher makes of its comments."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from annotation.corpus.records import Comment, Dataset, Run
from evaluation.scoring.detail import DefectKey, Linked, ScoredComment
from evaluation.scoring.pipeline import link
from evaluation.scoring.scope import Case, Scope
from evaluation.scoring.settings import Settings
from evaluation.scoring.steps import Classify

# A PR is resolved once for each run on it, so the work grows with comments times runs.
MAX_COMMENTS = 5000
MAX_WORK = 100_000


class Trial(Struct, kw_only=True):
    """One run on the sampled PRs. The sets hold only defects that count."""

    run: str
    comments: list[tuple[ScoredComment, ScoredComment]]  # as people judged it, as the matcher did
    known: set[DefectKey]  # those that are known without this run
    found: set[DefectKey]  # by people's labels, known or not
    credited: set[DefectKey]  # by the matcher
    found_by_others: set[DefectKey]

    def decisions(self) -> Iterator[tuple[ScoredComment, bool]]:
        """Each estimate, and whether it is right. Passing over a second P on a matched defect is right."""
        matched = {_key(guess) for _, guess in self.comments if guess.label == "P"}
        for truth, guess in self.comments:
            if guess.label == "P":
                yield guess, truth.label == "P" and truth.defect_id == guess.defect_id
            else:
                yield guess, truth.label != "P" or _key(truth) in matched


def sample(scope: Scope, settings: Settings, most_comments: int = MAX_COMMENTS) -> list[Case]:
    """PRs in a seeded order that does not change as others are added, until the budget is spent."""
    chosen, comments, work = [], 0, 0
    for pr_id in sorted(
        scope.cases, key=lambda pr_id: sha256(ascii((settings.seed, pr_id)).encode()).digest()
    ):
        case = scope.cases[pr_id]
        judged = [c for c in case.comments if scope.runs[c.reviewer].judged]
        chosen.append(replace(case, comments=judged))
        comments += len(judged)
        work += (len(judged) + len(case.defects) + 1) * len({c.reviewer for c in judged})
        if comments >= most_comments or work >= MAX_WORK:
            break
    return chosen


def trials(dataset: Dataset, cases: list[Case], settings: Settings, classify: Classify) -> Iterator[Trial]:
    prs, defects = [case.pr for case in cases], [d for case in cases for d in case.defects]
    comments = [c for case in cases for c in case.comments]
    truth = link(Dataset(prs=prs, comments=comments, defects=defects, runs=dataset.runs), settings)
    stale = {d.key for d in truth.defects if d.why_not == "stale"}
    counting = {d.key for d in truth.defects if d.counts}
    # Links are held fixed, so that a defect has the same id with and without the hidden run.
    fixed = [replace(c.comment, defect_id=c.defect_id, link_state="confirmed") for c in truth.comments]
    finders = Counter(key for _, key in {(c.comment.reviewer, _key(c)) for c in truth.comments if c.hit})
    by_run: defaultdict[str, list[ScoredComment]] = defaultdict(list)
    for scored in truth.comments:
        by_run[scored.comment.reviewer].append(scored)
    reviewed = {run.reviewer: run.pr_ids for run in dataset.runs if run.pr_ids is not None}

    for run, judged in sorted(by_run.items()):
        spoke = {scored.comment.pr_id for scored in judged}
        hidden = [_hide(scored.comment) for scored in judged]
        rest = Dataset(
            prs=[pr for pr in prs if pr.pr_id in spoke],
            comments=hidden + [c for c in fixed if c.reviewer != run and c.pr_id in spoke],
            defects=[d for d in defects if d.pr_id in spoke],
            # Without `commits`: labelled comments already have the pinned commit's lines.
            runs=[Run(reviewer=each.reviewer, kind=each.kind) for each in dataset.runs],
        )
        guess = link(rest, settings, classify=classify, stale=stale)
        guessed = {id(scored.comment): scored for scored in guess.comments}
        found = _hits(truth, run)
        silent = set(reviewed.get(run, [pr.pr_id for pr in prs])) - spoke
        known = {d.key for d in guess.defects} & counting | {key for key in counting if key[0] in silent}
        yield Trial(
            run=run,
            comments=[(c, guessed[id(h)]) for c, h in zip(judged, hidden, strict=True) if not c.stale],
            known=known,
            found=found,
            credited=_hits(guess, run) & known,
            found_by_others={key for key in known if finders[key] > (key in found)},
        )


def _key(scored: ScoredComment) -> DefectKey:
    return scored.comment.pr_id, scored.defect_id or ""


def _hits(linked: Linked, run: str) -> set[DefectKey]:
    return {_key(c) for c in linked.comments if c.hit and c.comment.reviewer == run}


def _hide(comment: Comment) -> Comment:
    """Only what the reviewer itself wrote."""
    return Comment(**{name: getattr(comment, name) for name in _AS_POSTED})


_AS_POSTED = (
    *("pr_id", "reviewer", "original_comment", "key", "local_id", "file_path", "line_range", "side"),
    *("created_at", "reviewer_severity", "reviewer_category"),
)
