from pathlib import Path

from annotation.corpus import stored
from annotation.corpus.git import DiffCounts, fill_diffs
from annotation.corpus.records import Dataset
from annotation.projects.models import Project


def take_diffs(project: Project, dataset: Dataset, repo: Path) -> DiffCounts:
    """Put into `dataset` the diffs that it or the project lacks, so that clones can be given one by one."""
    has_diff = set(project.pulls.exclude(diff_digest=None).values_list("pr_id", flat=True))
    given = {pr.pr_id: pr for pr in dataset.prs}
    known = {pr.pr_id: pr for pr in stored.pulls(project.pulls.filter(diff_digest=None))}
    for pr_id in given.keys() & known.keys():
        given[pr_id].base_sha = given[pr_id].base_sha or known[pr_id].base_sha
        given[pr_id].head_sha = given[pr_id].head_sha or known[pr_id].head_sha
    dataset.prs += [pr for pr_id, pr in known.items() if pr_id not in given]
    return fill_diffs([pr for pr in dataset.prs if pr.pr_id not in has_diff], repo)
