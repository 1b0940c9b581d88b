"""A fix's message and patch come from a clone, and so not through an import."""

from annotation.corpus.records import PullRequest
from annotation.corpus.redaction.registry import holders
from annotation.corpus.redaction.sweep import Sweep
from evaluation.hindsight.models import Fix, FixedLines


def masked_evidence(sweep: Sweep, pr_id: str, message: str, patch: str) -> tuple[str, str]:
    [masked] = sweep.pull(pr_id, [PullRequest(pr_id=pr_id, description=message, diff=patch)])
    assert isinstance(masked, PullRequest)
    return masked.description or "", masked.diff or ""


@holders.register
def mask_fixes(sweep: Sweep) -> None:
    fixes = Fix.objects.filter(pull__project=sweep.project)
    for pk, pr_id in list(fixes.values_list("pk", "pull__pr_id")):
        evidence = fixes.values_list("message", "patch").get(pk=pk)
        if (masked := masked_evidence(sweep, pr_id, *evidence)) != evidence:
            fixes.filter(pk=pk).update(message=masked[0], patch=masked[1])
    sweep.rows(FixedLines.objects.filter(fix__in=fixes), "file_path", mask=sweep.masker.path)
