"""The demo's pull requests, review comments and scripted answers.

The data is made up: the shop, its code and its reviewers, the "human" baseline included, do not exist.
The labels, notes and rulings are model-labelled. They show how the product works and measure no real tool.

Each file in `data/` is one PR, and the files are read in the order of their names. A comment holds
the fields of a comment record together with those of `Answer`; an `excluded` one has no answer.
"""

import tomllib
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from annotation.vocabulary import FixSize, Label, RunKind, Severity

DATA = Path(__file__).parent / "data"
RUNS: dict[str, RunKind] = {
    "human": "human",
    "sniper": "replay",
    "firehose": "replay",
    "skimmer": "replay",
    "sentinel": "replay",
    "echo": "live",
}

Row = dict[str, Any]
AnswerKey = tuple[str, str, str]  # reviewer, pr_id, str(local_id)


class Judgement(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What one annotator answers."""

    label: Label
    severity: Severity | None = None
    fix_size: FixSize | None = None
    category: str | None = None
    vague: bool = False
    reason: str = ""


class Answer(Judgement, frozen=True, kw_only=True):
    """The first annotator's answer, which is also the one that stands."""

    defect_id: str | None = None  # the true root cause of a P or an H
    duplicate_of: dict[str, str] | None = None  # the earlier comment's `reviewer` and `key`
    dissent: Judgement | None = None  # the second annotator's answer, where it differs
    ruling: str = ""  # the arbitrator's reason for deciding against the dissent


class ScriptedPR(Struct, frozen=True):
    """One PR's records, as rows for JSON Lines, and the answers that the rows leave out."""

    pr: Row
    defects: list[Row]
    comments: list[Row]
    answers: dict[AnswerKey, Answer]


class Script(Struct, frozen=True):
    runs: list[Row]
    prs: list[ScriptedPR]

    @property
    def answers(self) -> dict[AnswerKey, Answer]:
        return {key: answer for pr in self.prs for key, answer in pr.answers.items()}


def load_script() -> Script:
    return Script(
        runs=[{"reviewer": reviewer, "kind": kind} for reviewer, kind in RUNS.items()],
        prs=[_load_pr(path) for path in sorted(DATA.glob("*.toml"))],
    )


def unlabelled_comments() -> list[Row]:
    """Those of a later run, for which nobody has an answer."""
    rows = tomllib.loads((DATA / "unlabelled/rookie.toml").read_text(encoding="utf-8"))["comments"]
    return [{"reviewer": "rookie", **row} for row in rows]


def _load_pr(path: Path) -> ScriptedPR:
    # to_builtins turns TOML's timestamps into the text that JSON needs.
    pr: Row = msgspec.to_builtins(tomllib.loads(path.read_text(encoding="utf-8")))
    pr_id = pr["pr_id"]
    defects = [{"pr_id": pr_id, **row} for row in pr.pop("defects", [])]
    comments = [{"pr_id": pr_id, **row} for row in pr.pop("comments", [])]
    answers = {}
    for row in comments:
        answer = {name: row.pop(name) for name in Answer.__struct_fields__ if name in row}
        if "excluded" not in row:
            answers[row["reviewer"], pr_id, str(row["local_id"])] = msgspec.convert(answer, Answer)
    return ScriptedPR(pr, defects, comments, answers)
