"""Figures from records, in plain Python. docs/scoring.md is the manual."""

from evaluation.scoring.detail import Linked, Result, ScoredComment, ScoredDefect, ScoredRun, Unit
from evaluation.scoring.figures import measure_run
from evaluation.scoring.gates import Gate, GateError, check_gates
from evaluation.scoring.linking import link_by_place_and_wording
from evaluation.scoring.matcher.agreement import measure_matcher
from evaluation.scoring.matcher.text import match_by_text
from evaluation.scoring.matching import match_by_location
from evaluation.scoring.pipeline import LEFT_OUT, link, score
from evaluation.scoring.settings import SETTINGS_FILE, Settings
from evaluation.scoring.steps import Estimate, StepError, Undefined, Unlabelled

__all__ = [
    "LEFT_OUT",
    "SETTINGS_FILE",
    "Estimate",
    "Gate",
    "GateError",
    "Linked",
    "Result",
    "ScoredComment",
    "ScoredDefect",
    "ScoredRun",
    "Settings",
    "StepError",
    "Undefined",
    "Unit",
    "Unlabelled",
    "check_gates",
    "link",
    "link_by_place_and_wording",
    "match_by_location",
    "match_by_text",
    "measure_matcher",
    "measure_run",
    "score",
]
