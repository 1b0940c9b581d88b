"""Storing links, so that nothing is proposed again."""

from annotation.corpus.records import LinkState
from evaluation.scoring import ScoredComment


def is_finding(scored: ScoredComment) -> bool:
    return scored.comment.label in ("P", "H")


def kept_link(scored: ScoredComment) -> tuple[str | None, LinkState | None]:
    """The `defect_id` and `link_state` with which a comment keeps the link that it has now."""
    if not is_finding(scored):
        return scored.comment.defect_id, scored.comment.link_state
    if scored.defect_id:
        return scored.defect_id, "proposed" if scored.link == "proposed" else None
    return None, scored.comment.link_state or "proposed"
