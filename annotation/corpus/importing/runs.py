from typing import Any

from django.db.models import Q

from annotation.corpus import records, stored
from annotation.corpus.importing.merge import Merge, differences
from annotation.corpus.models import Run
from annotation.language import tr

FIELDS = ("reviewer", "kind", "pr_ids", "commits", "extra")


def merge_runs(merge: Merge, dataset: records.Dataset) -> None:
    given = {run.reviewer: run for run in dataset.runs}
    for reviewer in dict.fromkeys(comment.reviewer for comment in dataset.comments):
        given.setdefault(reviewer, records.Run(reviewer=reviewer))

    runs = merge.project.runs
    known = {run.reviewer: stored.columns(run, FIELDS) for run in stored.runs(runs.all())}
    for reviewer, run in given.items():
        values = stored.columns(run, FIELDS)
        if reviewer not in known:
            Run.objects.create(project=merge.project, **{**values, "kind": run.kind or "replay"})
            merge.summary.runs_added += 1
        elif changed := differences(known[reviewer], _extended(merge, known[reviewer], values)):
            if "commits" in changed:
                _check_commits(merge, run, known[reviewer]["commits"] or {}, changed["commits"])
            runs.filter(reviewer=reviewer).update(**changed)
            merge.summary.runs_updated += 1
    merge.run_ids = dict(runs.values_list("reviewer", "id"))


def _extended(merge: Merge, known: dict[str, Any], values: dict[str, Any]) -> dict[str, Any]:
    """A record takes no PR away, since a run may arrive PR by PR, and leaves the kind that a lead chose."""
    if values["kind"] not in (None, known["kind"]) and known["reviewer"] in merge.kinds_set:
        values["kind"] = None
        merge.summary.corrections_kept += 1
    if values["pr_ids"] is not None:
        earlier = known["pr_ids"]
        if earlier is None:
            spoke = merge.project.comments.filter(run__reviewer=known["reviewer"])
            earlier = spoke.values_list("pull__pr_id", flat=True).distinct().order_by("pull__pr_id")
        values["pr_ids"] = list(dict.fromkeys([*earlier, *values["pr_ids"]]))
    values["commits"] = values["commits"] and {**(known["commits"] or {}), **values["commits"]}
    return values


def _check_commits(merge: Merge, run: records.Run, before: dict[str, str], after: dict[str, str]) -> None:
    """A comment's lines cannot be read anew once they were followed or put before annotators."""
    settled = merge.project.comments.filter(
        Q(queued=True) | Q(followed_from__isnull=False), run__reviewer=run.reviewer
    )
    for pr_id in settled.values_list("pull__pr_id", flat=True).distinct().order_by("pull__pr_id"):
        if before.get(pr_id) != after.get(pr_id):
            problem = tr(
                "its comments on {pr_id} are being labelled or were followed from the commit it named; "
                "give a run on another commit its own name",
                pr_id=pr_id,
            )
            merge.refuse(run, "commits", problem)


def founding_runs(merge: Merge, dataset: records.Dataset) -> set[int]:
    """Those that brought labels, unless an export says which runs its gold set had."""
    stated = {merge.run_ids[run.reviewer]: run.admitted for run in dataset.runs if run.admitted is not None}
    return {pk for pk in merge.runs_with_labels | stated.keys() if stated.get(pk, True)}
