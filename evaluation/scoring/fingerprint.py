"""The gold set's hash: what people decided, without the text, which redaction may mask later."""

from hashlib import sha256

from msgspec.json import encode

from evaluation.scoring.detail import Linked, ScoredComment, ScoredDefect
from evaluation.scoring.scope import Scope


def gold_hash(scope: Scope, linked: Linked) -> str:
    """Estimated runs are no part of it, so scoring a new reviewer leaves it as it was."""
    runs = {name: run for name, run in scope.runs.items() if run.judged}
    defects = [defect for defect in linked.defects if defect.only_for is None]
    rows = [
        *(
            encode(("pr", pr_id, c.pr.repository_name, c.pr.risk_tolerance))
            for pr_id, c in scope.cases.items()
        ),
        *(encode(("run", name, r.kind, sorted(scope.cases.keys() - r.pr_ids))) for name, r in runs.items()),
        *(_comment(c) for c in linked.comments if c.comment.reviewer in runs),
        # A link is hashed as membership, since a proposed id derives from text.
        *(
            b"".join([_defect(d), *sorted(_comment(c) for c in d.comments if c.comment.reviewer in runs)])
            for d in defects
        ),
    ]
    return sha256(b"\n".join(sorted(rows))).hexdigest()


def _comment(scored: ScoredComment) -> bytes:
    c = scored.comment
    place = c.file_path, c.line_range, c.side
    claims = c.reviewer_severity, c.reviewer_category
    return encode(
        ("comment", c.pr_id, c.reviewer, place, c.label, c.severity, c.fix_size, c.category, claims)
    )


def _defect(d: ScoredDefect) -> bytes:
    place = d.file_path, d.line_range, d.side
    state = d.verified, bool(d.withdrawn)
    name = d.defect_id if d.listed else None
    return encode(("defect", d.pr_id, name, place, d.severity, d.fix_size, d.category, d.source, state))
