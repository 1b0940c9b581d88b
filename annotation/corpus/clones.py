"""What a clone adds to a project: missing diffs, and how the revisions that runs reviewed differ."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError

from annotation.corpus import stored
from annotation.corpus.git import Clone, fill_diffs
from annotation.corpus.git.revisions import compare, reviewed_head, uncompared
from annotation.corpus.records import Dataset, PullRequest, Run
from annotation.language import tr
from annotation.projects.models import Project


def allowed_clone(name: str) -> Path:
    """Only the operator's own words are taken, so no spelling of a path can lead anywhere else."""
    if name not in settings.CLONES:
        raise ValidationError({"clone": tr("The operator has not listed this clone in REVIEWBENCH_CLONES.")})
    return Path(name).expanduser()


@dataclass
class Taken:
    diffs: int
    diffs_lacking: int
    compared: int = 0
    # Each a PR, and the commit that kept it unchecked.
    lacking: list[tuple[str, str]] = field(default_factory=list)

    def lines(self) -> list[str]:
        lines = [
            tr("diffs from the clone: {diffs:,}", diffs=self.diffs),
            tr("PRs whose commits the clone lacks: {n:,}", n=self.diffs_lacking),
        ]
        if self.compared or self.lacking:
            lines.append(tr("revisions compared: {compared:,}", compared=self.compared))
        for pr_id, sha in self.lacking:
            lines.append(tr("{pr_id} is not checked for drift: the clone lacks {sha}", pr_id=pr_id, sha=sha))
        return lines


def take_from_clone(
    project: Project,
    dataset: Dataset,
    repo: Path,
    *,
    head_of: str | None = None,
    progress: Callable[[str], None] = lambda text: None,
) -> Taken:
    """Put into `dataset` what it or the project lacks, so that clones can be given one by one.

    `head_of` names a run that reviewed the clone's HEAD.
    """
    clone = Clone(repo)
    prs, runs = _with_stored_prs(project, dataset), _with_stored_runs(project, dataset)
    has_diff = set(project.pulls.exclude(diff_digest=None).values_list("pr_id", flat=True))
    progress(tr("Taking diffs from the clone"))
    taken = Taken(*fill_diffs([pr for pr in prs if pr.pr_id not in has_diff], repo))
    if head_of:
        if head_of not in runs:
            raise ValidationError({"head_of": tr("There is no run named {head_of}.", head_of=repr(head_of))})
        reviewed_head(runs[head_of], [pr for pr in prs if clone.find(pr.head_sha)], clone)
        dataset.runs = [run for run in dataset.runs if run.reviewer != head_of] + [runs[head_of]]
    wanted = [(pr, commit) for pr in prs for commit in uncompared(pr, runs.values())]
    for number, (pr, commit) in enumerate(wanted, 1):
        progress(tr("Comparing revision {number:,} of {n:,}", number=number, n=len(wanted)))
        diffs = (each.diff for each in stored.pulls(project.pulls.filter(pr_id=pr.pr_id)))
        if missing := compare(pr, commit, clone, pr.diff or "".join(filter(None, diffs))):
            taken.lacking.append((pr.pr_id, missing))
    taken.compared = len(wanted) - len(taken.lacking)
    return taken


def _with_stored_prs(project: Project, dataset: Dataset) -> list[PullRequest]:
    given = {pr.pr_id: pr for pr in dataset.prs}
    for row in project.pulls.values("pr_id", "base_sha", "head_sha", "drift"):
        if pr := given.get(row["pr_id"]):
            pr.base_sha, pr.head_sha = pr.base_sha or row["base_sha"], pr.head_sha or row["head_sha"]
        else:
            dataset.prs.append(PullRequest(**row))
    return dataset.prs


def _with_stored_runs(project: Project, dataset: Dataset) -> dict[str, Run]:
    runs = {c.reviewer: Run(reviewer=c.reviewer) for c in dataset.comments}
    runs |= {run.reviewer: run for run in stored.runs(project.runs.all())}
    for run in dataset.runs:
        if known := runs.get(run.reviewer):
            run.commits = run.commits or known.commits
        runs[run.reviewer] = run
    return runs
