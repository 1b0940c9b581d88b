"""A project's own settings under its rules. Members read them, and exports hold them."""

from collections.abc import Iterator, Mapping

from annotation.corpus.models import Defect, DiffFile
from annotation.corpus.redaction.masking.masker import Masker
from annotation.corpus.redaction.masking.zones import keep_zones
from annotation.corpus.redaction.models import Redaction
from annotation.corpus.redaction.policy import masker_for, policy_of
from annotation.projects.models import Project


def follow_paths(project: Project, policy: Redaction, masker: Masker, *, arriving: bool) -> None:
    """Keep the zone of each path that `masker` has met. Those `arriving` know the patterns as written."""
    paths = {path: masked for path, masked in masker.paths.items() if not path.startswith("/")}
    before = list(project.high_risk)
    if arriving:
        before = [each for pattern in before for each in (*policy.spellings.get(pattern, ()), pattern)]
        moved: Mapping[str, str] = {path: masked for path, masked in paths.items() if path != masked}
    else:
        moved = paths
    after = _masked_patterns(project.high_risk, policy, masker)
    patterns = keep_zones(
        before=before, after=after, moved=moved, others=lambda: [*paths.values(), *_stored_paths(project)]
    )
    if patterns != project.high_risk:
        project.high_risk = patterns
        Project.objects.filter(pk=project.pk).update(high_risk=patterns)


def mask_settings(project: Project) -> None:
    """Before it is saved. A pattern that names a masked folder would otherwise match nothing."""
    policy = policy_of(project)
    if policy.pk:
        masker = masker_for(policy)
        project.guideline = masker.value(project.guideline)
        project.high_risk = _masked_patterns(project.high_risk, policy, masker)


def _masked_patterns(patterns: list[str], policy: Redaction, masker: Masker) -> list[str]:
    masked = [masker.pattern(pattern) for pattern in patterns]
    if masked != patterns:
        for old, new in zip(patterns, masked, strict=True):
            if old != new:
                policy.spellings[new] = [*policy.spellings.get(old, ()), old]
        policy.save(update_fields=["spellings"])
    return masked


def _stored_paths(project: Project) -> Iterator[str]:
    yield from DiffFile.objects.filter(pull__project=project).values_list("path", flat=True).distinct()
    for rows in (project.comments, Defect.objects.filter(pull__project=project)):
        yield from filter(None, rows.values_list("file_path", flat=True).distinct())
