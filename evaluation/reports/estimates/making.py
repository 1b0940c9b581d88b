"""A job's reading and scoring of one leaderboard, with an estimate for each run in progress."""

import logging
from typing import Any, NamedTuple

from msgspec.structs import replace

from annotation.corpus import admission, stored
from annotation.corpus.records import Dataset
from annotation.projects.jobs.queue import enqueue
from annotation.projects.models import Job, Project
from evaluation.gold.contents import Contents, comments_on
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
Estimates = tuple[dict[str, ScoredRun], dict[str, Any]]  # the runs, and their matcher's accuracy


class Inputs(NamedTuple):
    project: Project
    selection: Selection
    basis: Dataset  # the gold set, or the listed defects in its place
    settings: Settings
    is_gold: bool
    waiting: Dataset  # the runs in progress that commented on those PRs
    ids: Ids
    accuracy: dict[str, Any] | None  # of this revision, so that a filter or a file need not measure again


def read(project: Project, selection: Selection) -> Inputs:
    """Call inside a snapshot, and `score` outside it."""
    gold, settings = selection.read(project)
    if not selection.release and (runs := admission.runs_in_progress(project)):
        listed = None if gold.prs else Contents.listed(project)
        pulls = listed.pulls if listed else admission.gold_pulls(project)
        rows = dict(stored.comments(comments_on(project, runs, pulls), whole=False))
        if spoke := {comment.reviewer for comment in rows.values() if not comment.excluded}:
            waiting = Dataset(
                comments=[comment for comment in rows.values() if comment.reviewer in spoke],
                runs=[replace(run, admitted=None) for run in stored.runs(runs) if run.reviewer in spoke],
            )
            ids = {(comment.reviewer, comment.pr_id, comment.key): pk for pk, comment in rows.items()}
            basis, known = listed.dataset() if listed else gold, Record.current(project) or Record()
            return Inputs(project, selection, basis, settings, not listed, waiting, ids, known.accuracy)
    return Inputs(project, selection, gold, settings, True, Dataset(), {}, None)


def score(inputs: Inputs, job: Job) -> tuple[Result, Record]:
    """The result's detail is that of the basis alone, and its report has the estimates too."""
    selection, settings = inputs.selection, inputs.settings
    result = selection.score(inputs.basis, settings)
    if not (inputs.waiting.runs and result.report["prs"]):
        return result, Record()
    try:
        classify = matcher_for(inputs.project, job)
        if isinstance(classify, Judge):
            runs, accuracy = _by_model_or_text(inputs, result, classify)
        else:
            runs, accuracy = _estimate(inputs, result, classify)
    except Exception:  # a matcher's fault must not keep people's labels off the leaderboard
        logger.exception("The runs in progress of %s could not be estimated", inputs.project.slug)
        return result if inputs.is_gold else selection.score(Dataset(), settings), Record(failed=True)
    doubts = {name: _doubts(run, inputs.ids) for name, run in runs.items()} if selection == WHOLE else {}
    return beside(result, runs, settings, accuracy), Record(accuracy, doubts)


def by_model(inputs: Inputs, result: Result, judge: Judge) -> Estimates:
    """It leaves in `judge.unanswered` what the model has yet to be asked."""
    return _estimate(inputs, result, judge, judge.model, MOST_PAID_FOR)


def _by_model_or_text(inputs: Inputs, result: Result, judge: Judge) -> Estimates:
    """The text matcher stands in until the model has answered everything."""
    # A filtered leaderboard follows the whole one, so that the two never differ in their matcher.
    if inputs.accuracy and not inputs.accuracy["model"]:
        return _estimate(inputs, result, match_by_text)
    estimates = by_model(inputs, result, judge)
    if not judge.unanswered:
        return estimates
    if inputs.selection == WHOLE:
        enqueue(project=inputs.project, name=ASK)
    return _estimate(inputs._replace(accuracy=None), result, match_by_text)


def _estimate(
    inputs: Inputs, result: Result, classify: Classify, model: str | None = None, most: int = MAX_COMMENTS
) -> Estimates:
    basis, settings = inputs.basis, inputs.settings
    runs = estimate_runs(result, basis, inputs.waiting, settings, classify)
    if inputs.accuracy:
        return runs, inputs.accuracy
    return runs, {"model": model} | measure_matcher(basis, settings, classify, most_comments=most)


def _doubts(run: ScoredRun, ids: Ids) -> Doubts:
    doubts = Doubts()
    for scored in run.comments:
        if scored.needs_people:
            pk = ids[run.name, scored.comment.pr_id, scored.comment.key]
            (doubts.uncertain if scored.uncertain else doubts.maybe_new).append(pk)
    return doubts
