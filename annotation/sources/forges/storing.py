"""One pulled PR into the project, adding to what earlier pulls brought."""

import json
from dataclasses import replace
from datetime import datetime
from hashlib import sha256
from typing import Any

from django.db import transaction

from annotation.corpus import stored
from annotation.corpus.formats import InputFile, read_dataset, to_row
from annotation.corpus.formats.forges.model import Pull
from annotation.corpus.formats.forges.rows import Choices, Rows, run_rows
from annotation.corpus.formats.reader import Row
from annotation.corpus.importing import Summary, import_dataset
from annotation.corpus.models import Defect
from annotation.projects.locking import lock
from annotation.projects.models import Project, User
from annotation.sources.models import Pulled

_KEPT = ("reviewer", "original_comment", "file_path", "line_range", "side")


def pinned_head(project: Project, pr_id: str) -> str | None:
    return project.pulls.filter(pr_id=pr_id).values_list("head_sha", flat=True).first()


def is_current(project: Project, pull: Pull, choices: Choices) -> bool:
    """One without a diff is tried again, since its cause may have passed."""
    return bool(
        pull.updated_at
        and Pulled.objects.filter(project=project, pr_id=pull.pr_id, state=_state(pull, choices)).exists()
        and has_diff(project, pull.pr_id)
    )


def has_diff(project: Project, pr_id: str) -> bool:
    return project.pulls.filter(pr_id=pr_id).exclude(diff_digest=None).exists()


@transaction.atomic
def store(*, project: Project, by: User | None, pull: Pull, choices: Choices, rows: Rows) -> Summary:
    lock(project)
    rows = _as_first_seen(project, rows)
    settled = pinned_head(project, pull.pr_id) and has_diff(project, pull.pr_id)
    defects = set(
        Defect.objects.filter(pull__project=project, pull__pr_id=pull.pr_id).values_list(
            "defect_id", flat=True
        )
    )
    kinds = {
        "prs": [rows.pr | {"diff": None, "base_sha": None} if settled else rows.pr],
        "comments": rows.comments,
        "defects": [row for row in rows.defects if row["defect_id"] not in defects],
        "runs": _as_known(project, run_rows([rows])),
    }
    files: dict[str, Any] = {
        kind: [InputFile(pull.pr_id, json.dumps(some).encode())] for kind, some in kinds.items()
    }
    dataset = read_dataset(**files)
    summary = import_dataset(project=project, dataset=dataset, by=by)
    Pulled.objects.update_or_create({"state": _state(pull, choices)}, project=project, pr_id=pull.pr_id)
    return summary


def _state(pull: Pull, choices: Choices) -> str:
    facts = [str(pull.updated_at), choices.conversation, choices.bots, choices.seniors]
    return sha256(json.dumps(facts).encode()).hexdigest()


def _as_first_seen(project: Project, rows: Rows) -> Rows:
    """A known comment gains only replies: people judge its first text, whatever is edited upstream.

    It also stays in its run, so that naming a bot later neither repeats it nor makes that bot look silent.
    """
    on_this_pr = stored.comments(project.comments.filter(pull__pr_id=rows.pr["pr_id"]))
    known = {(comment.key, comment.created_at): to_row(comment) for _, comment in on_this_pr}
    comments: list[Row] = []
    renamed: set[str] = set()
    for row in rows.comments:
        first = known.get((row["local_id"], datetime.fromisoformat(row["created_at"])), row)
        comments.append(row | {name: first.get(name) for name in _KEPT})
        renamed |= {row["reviewer"]} - {first["reviewer"]}
    return replace(
        rows, comments=comments, reviewers=rows.reviewers - renamed | {c["reviewer"] for c in comments}
    )


def _as_known(project: Project, runs: list[Row]) -> list[Row]:
    """A known run keeps its kind, which a lead may have changed, and stays a run of all PRs if it was one."""
    for run in runs:
        if known := project.runs.filter(reviewer=run["reviewer"]).first():
            run.update(kind=None, pr_ids=None if known.pr_ids is None else run["pr_ids"])
    return runs
