"""From one PR's records to its defects: who is tied to which, and which of them count."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime

from msgspec.structs import asdict

from annotation.corpus.records import Comment, Defect
from annotation.vocabulary import FIX_SIZES, SEVERITIES, FixSize
from evaluation.scoring.detail import DefectKey, ScoredComment, ScoredDefect, WhyNot
from evaluation.scoring.linking import propose_id
from evaluation.scoring.places import Place, place_of
from evaluation.scoring.scope import Case, Entrant
from evaluation.scoring.settings import Settings
from evaluation.scoring.steps import Normalise, StepError, one_each


def tie(case: Case, normalise: Normalise) -> list[ScoredComment]:
    """The PR's comments, with each P tied to a defect id. A link that people gave always stands."""
    scored = [ScoredComment(comment, comment.label) for comment in case.comments]
    findings = [c for c in scored if c.label in ("P", "H")]
    records = [c.comment for c in findings]
    proposals = [comment.defect_id for comment in records]
    if not all(proposals):
        proposals = propose(normalise, records, case.defects)
    for finding, proposal in zip(findings, proposals, strict=True):
        given = finding.comment.defect_id
        if finding.label == "P" and not given and not proposal:
            taken = {*proposals, *(c.defect_id for c in records), *(d.defect_id for d in case.defects)}
            proposal = propose_id((place_of(finding.comment), finding.comment.original_comment), taken)
        if given or proposal:
            finding.defect_id, finding.link = given or proposal, "given" if given else "proposed"
    return scored


def propose(normalise: Normalise, comments: Sequence[Comment], defects: Sequence[Defect]) -> list[str | None]:
    proposals = one_each("normalise", normalise(comments, defects), comments)
    if not all(proposal is None or isinstance(proposal, str) for proposal in proposals):
        raise StepError("the normalise step must return a defect id (text) or None for each comment")
    return proposals


def gather(case: Case, comments: list[ScoredComment], runs: Mapping[str, Entrant]) -> list[ScoredDefect]:
    """The listed defects, and those known only through P comments."""
    finds: defaultdict[str, list[Comment]] = defaultdict(list)
    for scored in comments:
        if scored.label == "P" and scored.defect_id:
            finds[scored.defect_id].append(scored.comment)
    listed = {defect.defect_id: defect for defect in case.defects}
    defects = []
    for defect_id in sorted(listed.keys() | finds.keys()):
        # An estimated run must not shape a defect that others are charged with.
        gold = [c for c in finds[defect_id] if runs[c.reviewer].judged]
        if defect_id in listed:
            defect = ScoredDefect(**asdict(listed[defect_id]))
            if gold and not defect.file_path and (first := min(gold, key=_representative)).file_path:
                defect.file_path, defect.line_range, defect.side = (
                    first.file_path,
                    first.line_range,
                    first.side,
                )
        else:
            defect = _from_comments(defect_id, gold or finds[defect_id], runs)
            defect.only_for = None if gold else frozenset(c.reviewer for c in finds[defect_id])
        times = [c.created_at for c in gold if runs[c.reviewer].kind == "human"]
        defect.raised_at = earliest([*times, defect.created_at if defect.source == "human_review" else None])
        defects.append(defect)
    return defects


def why_not(
    defect: ScoredDefect, tolerance: FixSize | None, settings: Settings, stale: Collection[DefectKey]
) -> WhyNot | None:
    if defect.key in stale:
        return "stale"
    if defect.withdrawn:
        return "withdrawn"
    if defect.severity and SEVERITIES.index(defect.severity) < SEVERITIES.index(settings.min_severity):
        return "below_severity"
    if FIX_SIZES.index(defect.fix_size or "S") > FIX_SIZES.index(tolerance or settings.risk_tolerance):
        return "beyond_tolerance"
    return "unverified" if settings.require_verification and not defect.verified else None


def earliest(times: Iterable[datetime | None]) -> datetime | None:
    """A time without a zone is taken as UTC."""
    return min((time if time.tzinfo else time.replace(tzinfo=UTC) for time in times if time), default=None)


def _from_comments(defect_id: str, finds: list[Comment], runs: Mapping[str, Entrant]) -> ScoredDefect:
    first = min(finds, key=_representative)
    categories = sorted(c.category for c in finds if c.category)
    return ScoredDefect(
        pr_id=first.pr_id,
        defect_id=defect_id,
        listed=False,
        description=first.original_comment,
        file_path=first.file_path,
        line_range=first.line_range,
        side=first.side,
        severity=max((c.severity for c in finds if c.severity), key=SEVERITIES.index, default=None),
        fix_size=min((c.fix_size for c in finds if c.fix_size), key=FIX_SIZES.index, default=None),
        category=max(categories, key=categories.count, default=None),
        source="human_review" if any(runs[c.reviewer].kind == "human" for c in finds) else "ai_review",
    )


def _representative(comment: Comment) -> tuple[bool, bool, Place, str]:
    return not comment.file_path, not comment.line_range, place_of(comment), comment.original_comment
