"""The report step: each format is a function from a `Result` to text."""

import json

from evaluation.scoring.detail import Result


def as_json(result: Result) -> str:
    return json.dumps(result.report, indent=2)
