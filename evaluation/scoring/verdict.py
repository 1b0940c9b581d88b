"""Whether a reviewer is worth its reading time, in words."""

from typing import Any

from annotation.language import mark, tr
from evaluation.scoring import phrases

TEXTS = {
    "worth": mark("worth its reading time"),
    "costly": mark("costs more than it saves"),
    "unclear": mark("unclear"),
}


def verdict(run: dict[str, Any]) -> dict[str, str]:
    """In the reader's language. A report holds the English, and whatever shows it asks again."""
    code, reason = _decide(run)
    return {"code": code, "text": tr(TEXTS[code]), "reason": reason}


def _decide(run: dict[str, Any]) -> tuple[str, str]:
    if run["intervals"]["cer"] is None:
        why = phrases.reason(run["undefined"]["intervals.cer"])
        return "unclear", tr("CER has no interval: {why}.", why=why)
    if run["unjudged"] and not run["defects"]:
        return "unclear", tr("There is no known defect that its unlabelled comments could match.")
    low, high = run["intervals"]["cer"]
    span = tr("{low:.2f} to {high:.2f}", low=low, high=high)
    if high < 1:
        said = [tr("CER's 95% interval, {span}, lies below 1.", span=span)]
        if run["unjudged"]:
            said.append(tr("Its unjudged comments earn nothing here."))
        return "costly", phrases.sentences(said)
    if low <= 1:
        return "unclear", tr("CER's 95% interval, {span}, includes 1.", span=span)
    if run["net_precision"] is None:
        why = phrases.reason(run["undefined"]["net_precision"])
        return "unclear", tr("CER's 95% interval, {span}, lies above 1, but {why}.", span=span, why=why)
    if run["net_precision"] <= 0:
        return "unclear", tr(
            "CER's 95% interval, {span}, lies above 1, but it has no more hits than false comments.",
            span=span,
        )
    return "worth", tr(
        "CER's 95% interval, {span}, lies above 1, and it has more hits than false comments.", span=span
    )
