from annotation.corpus.redaction.registry import holders
from annotation.corpus.redaction.sweep import Sweep


@holders.register
def mask_guideline(sweep: Sweep) -> None:
    for field in ("text", "note"):
        sweep.rows(sweep.project.guideline_versions.all(), field)
    sweep.rows(sweep.project.precedents.all(), "rule")
