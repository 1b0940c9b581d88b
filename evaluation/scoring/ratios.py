"""Division that says why it has no answer, and the way of such answers into plain JSON."""

from collections.abc import Mapping
from math import isfinite
from typing import Any

import numpy as np

from annotation.language import mark
from evaluation.scoring.detail import ScoredRun
from evaluation.scoring.steps import StepError, Undefined

Figure = float | Undefined

NO_COMMENTS = Undefined(mark("no comments"))
NO_DEFECTS = Undefined(mark("no defect counts"))
NO_DIFFS = Undefined(mark("no PR has a diff"))
ALONE = Undefined(mark("with no listed defect and no other judged run, it would be measured against itself"))


def ratio(part: float, whole: float, otherwise: Undefined) -> Figure:
    return part / whole if whole else otherwise


def recall(run: ScoredRun, hits: float, defects: float) -> Figure:
    return ALONE if run.alone else ratio(hits, defects, NO_DEFECTS)


def f1(run: ScoredRun, hits: int, comments: int, defects: int) -> Figure:
    return (
        ALONE
        if run.alone
        else ratio(2 * hits, comments + defects, Undefined(mark("no comments and no defects")))
    )


def plain(value: Any, path: str, reasons: dict[str, str]) -> Any:
    """`value` as JSON would give it back. The reason for each null goes into `reasons`, by dotted path."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, str | int) or (isinstance(value, float) and isfinite(value)):
        return value
    if value is None or isinstance(value, Undefined | float):
        reasons[path] = (
            value.reason if isinstance(value, Undefined) else mark("the measure step gave no value")
        )
        return None
    if isinstance(value, Mapping):
        return {str(k): plain(v, f"{path}.{k}" if path else str(k), reasons) for k, v in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, path, reasons) for item in value]
    raise StepError(f"the measure step returned a {type(value).__name__} for {path}, which JSON cannot hold")
