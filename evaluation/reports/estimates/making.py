"""A job's reading and scoring of one leaderboard, with an estimate for each run in progress."""

import logging
from typing import NamedTuple

from msgspec.structs import replace

from annotation.corpus import admission, stored
from annotation.corpus.records import Dataset
from annotation.projects.models import Job, Project
from evaluation.reports.estimates.matcher import matcher_for
from evaluation.reports.estimates.record import Doubts, Record
from evaluation.reports.estimates.standing import beside, estimate_runs
from evaluation.reports.selection import WHOLE, Selection
from evaluation.scoring import Result, ScoredRun, Settings, measure_matcher

logger = logging.getLogger(__name__)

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
        classify = matcher_for(project, job)
        runs = estimate_runs(result, gold, waiting, settings, classify)
        accuracy = (known and known.accuracy) or measure_matcher(gold, settings, classify)
    except Exception:  # a matcher's fault must not keep people's labels off the leaderboard
        logger.exception("The runs in progress of %s could not be estimated", project.slug)
        return result, Record()
    doubts = {name: _doubts(run, ids) for name, run in runs.items()} if selection == WHOLE else {}
    return beside(result, runs, settings, accuracy), Record(accuracy, doubts)


def _doubts(run: ScoredRun, ids: Ids) -> Doubts:
    doubts = Doubts()
    for scored in run.comments:
        if scored.needs_people:
            pk = ids[run.name, scored.comment.pr_id, scored.comment.key]
            (doubts.maybe_new if scored.maybe_new else doubts.uncertain).append(pk)
    return doubts
