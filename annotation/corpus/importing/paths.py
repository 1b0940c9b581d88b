from collections import defaultdict

from annotation.corpus.models import DiffFile
from annotation.projects.db import bulk
from annotation.projects.models import Project


def stored_paths(project: Project, pr_ids: set[str]) -> dict[str, set[str]]:
    """The paths that each PR's diff names, before and after."""
    paths = defaultdict(set)
    for some in bulk.chunks(pr_ids):
        files = DiffFile.objects.filter(pull__project=project, pull__pr_id__in=some)
        for pr_id, *both in files.values_list("pull__pr_id", "path", "old_path"):
            paths[pr_id].update(both)
    return paths
