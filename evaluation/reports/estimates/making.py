"""A job's reading and scoring of one leaderboard, with an estimate for each run in progress."""

import logging
from typing import Any, NamedTuple

from msgspec.structs import replace

from annotation.corpus import admission, stored
from annotation.corpus.records import Dataset
from annotation.projects.jobs.queue import enqueue
from annotation.projects.models import Job, Project
from evaluation.reports.estimates.matcher import ASK, matcher_for
from evaluation.reports.estimates.record import Doubts, Record
from evaluation.reports.estimates.standing import beside, estimate_runs
from evaluation.reports.selection import WHOLE, Selection
from evaluation.scoring import Result, ScoredRun, Settings, match_by_text, measure_matcher
from evaluation.scoring.matcher.judge import Judge
from evaluation.scoring.matcher.trials import MAX_COMMENTS
from evaluation.scoring.steps import Classify

logger = logging.getLogger(__name__)

MOST_PAID_FOR = 300  # gold comments on which a model is measured

Ids = dict[tuple[str, str, str], int]  # a comment's row, by its reviewer, PR and key


class Inputs(NamedTuple):
    project: Project
    selection: Selection
    gold: Dataset
    settings: Settings
    waiting: Dataset  # the runs in progress that commented on the gold set's PRs
    ids: Ids
    known: Record | None  # of the same revision, so that a filter or a file need not measure again


def read(project: Project, selection: Selection) -> Inputs:
    """Call inside a snapshot, and `score` outside it."""
    gold, settings = selection.read(project)
    waiting, ids = Dataset(), Ids()
    if not selection.release and (runs := admission.runs_in_progress(project)):
        comments = project.comments.filter(run__in=runs, pull__in=admission.gold_pulls(project))
        for pk, comment in stored.comments(comments, whole=False):
            waiting.comments.append(comment)
            ids[comment.reviewer, comment.pr_id, comment.key] = pk
        spoke = {comment.reviewer for comment in waiting.comments if not comment.excluded}
        waiting.comments = [comment for comment in waiting.comments if comment.reviewer in spoke]
        waiting.runs = [replace(run, admitted=None) for run in stored.runs(runs) if run.reviewer in spoke]
    known = Record.current(project) if waiting.runs else None
    return Inputs(project, selection, gold, settings, waiting, ids, known)


def score(inputs: Inputs, job: Job) -> tuple[Result, Record]:
    """The result's detail is the gold set's alone, and its report has the estimates too."""
    project, selection, gold, settings, waiting, ids, known = inputs
    result = selection.score(gold, settings)
    if not (waiting.runs and result.report["prs"]):
        return result, Record()
    try:
        # A filtered leaderboard follows the whole one, so that the two never differ in their matcher.
        by_text = known and known.accuracy and not known.accuracy["model"]
        classify = matcher_for(project, job)
        runs, accuracy = estimate(
            inputs, result, match_by_text if by_text and isinstance(classify, Judge) else classify
        )
        if isinstance(classify, Judge) and classify.unanswered:
            if selection == WHOLE:
                enqueue(project=project, name=ASK)
            runs, accuracy = estimate(inputs._replace(known=None), result, match_by_text)
    except Exception:  # a matcher's fault must not keep people's labels off the leaderboard
        logger.exception("The runs in progress of %s could not be estimated", project.slug)
        return result, Record()
    doubts = {name: _doubts(run, ids) for name, run in runs.items()} if selection == WHOLE else {}
    return beside(result, runs, settings, accuracy), Record(accuracy, doubts)


def estimate(
    inputs: Inputs, result: Result, classify: Classify
) -> tuple[dict[str, ScoredRun], dict[str, Any]]:
    """The runs in progress, and the matcher's accuracy on the gold set."""
    runs = estimate_runs(result, inputs.gold, inputs.waiting, inputs.settings, classify)
    if inputs.known and inputs.known.accuracy:
        return runs, inputs.known.accuracy
    model, most = (classify.model, MOST_PAID_FOR) if isinstance(classify, Judge) else (None, MAX_COMMENTS)
    return runs, {"model": model} | measure_matcher(
        inputs.gold, inputs.settings, classify, most_comments=most
    )


def _doubts(run: ScoredRun, ids: Ids) -> Doubts:
    doubts = Doubts()
    for scored in run.comments:
        if scored.needs_people:
            pk = ids[run.name, scored.comment.pr_id, scored.comment.key]
            (doubts.maybe_new if scored.maybe_new else doubts.uncertain).append(pk)
    return doubts
