"""From one PR's records to its defects: who is tied to which, and which of them count."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

from msgspec.structs import asdict, replace

from annotation.corpus.records import Comment, Defect
from annotation.vocabulary import FIX_SIZES, SEVERITIES, FixSize
from evaluation.scoring.detail import ScoredComment, ScoredDefect, WhyNot
from evaluation.scoring.linking import propose_id
from evaluation.scoring.places import Place, place_of
from evaluation.scoring.scope import Case, Entrant
from evaluation.scoring.settings import Settings
from evaluation.scoring.steps import Normalise, StepError, one_each


def tie(case: Case, normalise: Normalise) -> list[ScoredComment]:
    """The PR's comments, with each P tied to a defect id. A link that a record states always stands."""
    scored = [ScoredComment(comment, comment.label) for comment in case.comments]
    findings = [c for c in scored if c.label == "P" or (c.label == "H" and not _left_loose(c.comment))]
    merged = _survivors(case.defects)
    records = [
        replace(c.comment, defect_id=merged[c.comment.defect_id])
        if c.comment.defect_id in merged
        else c.comment
        for c in findings
    ]
    proposals = [comment.defect_id for comment in records]
    if not all(proposals):
        proposals = propose(normalise, records, _listed(case))
    for finding, record, proposal in zip(findings, records, proposals, strict=True):
        given = record.defect_id
        if finding.label == "P" and not given and not proposal:
            taken = {*proposals, *(c.defect_id for c in records), *(d.defect_id for d in case.defects)}
            proposal = propose_id((place_of(record), record.original_comment), taken)
        if defect_id := given or proposal:
            finding.defect_id = merged.get(defect_id, defect_id)
            finding.link = "given" if given and record.link_state != "proposed" else "proposed"
    return scored


def _left_loose(hint: Comment) -> bool:
    return bool(hint.link_state) and not hint.defect_id


def _listed(case: Case) -> list[Defect]:
    return [defect for defect in case.defects if not (defect.from_comments or defect.merged_into)]


def _survivors(defects: list[Defect]) -> dict[str, str]:
    """For each merged defect, the one that it ended up in."""
    into = {defect.defect_id: defect.merged_into for defect in defects if defect.merged_into}
    survivors = {}
    for defect_id in into:
        chain = [defect_id]
        while chain[-1] in into and into[chain[-1]] not in chain:
            chain.append(into[chain[-1]])
        survivors[defect_id] = chain[-1]
    return survivors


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
    listed = {defect.defect_id: defect for defect in _listed(case)}
    notes = {defect.defect_id: defect for defect in case.defects if defect.from_comments}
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
            if defect_id in notes:
                _annotate(defect, notes[defect_id])
        times = [c.created_at for c in gold if runs[c.reviewer].kind == "human"]
        defect.raised_in_review, defect.raised_untimed = bool(times), None in times
        defect.raised_at = earliest([*times, defect.created_at if defect.source == "human_review" else None])
        defects.append(defect)
    return defects


def why_not(defect: ScoredDefect, tolerance: FixSize | None, settings: Settings) -> WhyNot | None:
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


def _annotate(defect: ScoredDefect, note: Defect) -> None:
    for name in ("description", "severity", "fix_size", "category", "reproduction", "method", "withdrawn"):
        setattr(defect, name, getattr(note, name) or getattr(defect, name))
    if note.file_path:
        defect.file_path, defect.line_range, defect.side = note.file_path, note.line_range, note.side


def _representative(comment: Comment) -> tuple[bool, bool, Place, str]:
    return not comment.file_path, not comment.line_range, place_of(comment), comment.original_comment
