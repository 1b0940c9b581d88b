"""Whether a reviewer is worth its reading time, in words."""

from typing import Any

TEXTS = {"worth": "worth its reading time", "costly": "costs more than it saves", "unclear": "unclear"}


def verdict(run: dict[str, Any]) -> dict[str, str]:
    code, reason = _decide(run)
    return {"code": code, "text": TEXTS[code], "reason": reason}


def _decide(run: dict[str, Any]) -> tuple[str, str]:
    if run["intervals"]["cer"] is None:
        return "unclear", f"CER has no interval: {run['undefined']['intervals.cer']}."
    if run["unjudged"] and not run["defects"]:
        return "unclear", "There is no known defect that its unlabelled comments could match."
    low, high = run["intervals"]["cer"]
    interval = f"CER's 95% interval, {low:.2f} to {high:.2f},"
    if high < 1:
        caveat = " Its unjudged comments earn nothing here." if run["unjudged"] else ""
        return "costly", f"{interval} lies below 1.{caveat}"
    if low <= 1:
        return "unclear", f"{interval} includes 1."
    if run["net_precision"] is None:
        return "unclear", f"{interval} lies above 1, but {run['undefined']['net_precision']}."
    if run["net_precision"] <= 0:
        return "unclear", f"{interval} lies above 1, but it has no more hits than false comments."
    return "worth", f"{interval} lies above 1, and it has more hits than false comments."
