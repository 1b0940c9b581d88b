"""The two things that are done with a clone. Commands call them directly, and the site through a job."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.db import transaction

from annotation.corpus import stored
from annotation.corpus.clones import take_from_clone
from annotation.corpus.git import Clone
from annotation.corpus.importing import import_dataset
from annotation.corpus.records import Dataset
from annotation.corpus.redaction.sweep import Sweep
from annotation.language import mark, tr
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, User
from evaluation.hindsight.models import Fix, FixedLines
from evaluation.hindsight.redacting import masked_evidence
from evaluation.hindsight.szz import Finding, Search, find_fixes

Progress = Callable[[str], None]
LONGEST_MESSAGE, LONGEST_PATCH = 10_000, 500_000
LATEST = datetime(9999, 1, 1, tzinfo=UTC).timestamp()  # a commit may claim any date


def read_clone(
    *, project: Project, repo: Path, by: User | None, progress: Progress, head_of: str | None = None
) -> dict[str, Any]:
    """Take the diffs that PRs lack, and compare the revisions that runs reviewed."""
    dataset = Dataset()
    taken = take_from_clone(project, dataset, repo, head_of=head_of, progress=progress)
    progress(tr("Storing what the clone has"))
    summary = import_dataset(project=project, dataset=dataset, by=by)
    return vars(taken) | {"lines": taken.lines() + summary.lines()}


def search_clone(*, project: Project, repo: Path, by: User | None, progress: Progress) -> dict[str, Any]:
    """Offer the fixes that are new. What a lead has accepted or dismissed stays so."""
    pulls = {pr_id: (pk, sha) for pr_id, pk, sha in project.pulls.values_list("pr_id", "id", "head_sha")}
    # One PR at a time, so that no cursor stays open while git works.
    prs = (pr for pk, _ in pulls.values() for pr in list(stored.pulls(project.pulls.filter(pk=pk))))
    search = find_fixes(prs, Clone(repo), progress)
    with transaction.atomic():
        lock(project)
        sweep = Sweep(project)
        new = sum(_offer(sweep, finding, *pulls[finding.pr_id]) for finding in search.findings)
        if new:
            Event.objects.create(
                project=project, actor=by, action=mark("found later fixes"), detail={"fixes": new}
            )
    return vars(search) | {"findings": len(search.findings), "new": new, "lines": _lines(search, new)}


def _offer(sweep: Sweep, finding: Finding, pull_id: int, pinned: str | None) -> bool:
    commit = finding.fix
    message, patch = masked_evidence(sweep, finding.pr_id, commit.message, "".join(finding.patches))
    evidence = {
        "committed_at": datetime.fromtimestamp(min(commit.time, LATEST), UTC),
        "message": message[:LONGEST_MESSAGE],
        "patch": patch[:LONGEST_PATCH],
    }
    fix, new = Fix.objects.get_or_create(evidence, pull_id=pull_id, pinned=pinned, commit=commit.sha)
    if new:
        places = ({**place, "file_path": sweep.masker.path(place["file_path"])} for place in finding.places())
        FixedLines.objects.bulk_create(FixedLines(fix=fix, **place) for place in places)
    return new


def _lines(search: Search, new: int) -> list[str]:
    unsearched = {
        tr("PRs whose commits the clone lacks: {n:,}", n=len(search.lacking)): search.lacking,
        tr("PRs whose work is not on the clone's branch: {n:,}", n=len(search.not_landed)): search.not_landed,
    }
    return [
        tr("PRs searched: {n:,}", n=len(search.searched)),
        *(
            f"{line} ({', '.join(prs[:3])}{', …' * (len(prs) > 3)})"
            for line, prs in unsearched.items()
            if prs
        ),
        *([tr("the clone is shallow, so older history was not searched")] if search.shallow else []),
        tr(
            "later commits that say they are fixes: {fixes:,} ({too_large:,} too large to trace)",
            fixes=search.fixes,
            too_large=search.too_large,
        ),
        tr("fixes that lead back to a PR: {n:,} ({new:,} new)", n=len(search.findings), new=new),
    ]
