"""Scoring runs in progress against a gold set that is already scored, and that they must not change."""

from typing import Any

from msgspec.structs import replace

from annotation.corpus.records import Dataset
from annotation.language import mark
from evaluation.scoring import Result, ScoredRun, Settings, link, measure_run
from evaluation.scoring.categories import in_category
from evaluation.scoring.places import risk_zone
from evaluation.scoring.ranking import rank
from evaluation.scoring.scope import select
from evaluation.scoring.steps import Classify
from evaluation.scoring.units import split_by_run

Row = dict[str, Any]

# These say what the matcher made of single comments, which people may yet have to judge.
TELLING = ("found", "flooded_prs")


def estimate_runs(
    scored: Result, gold: Dataset, waiting: Dataset, settings: Settings, classify: Classify
) -> dict[str, ScoredRun]:
    """The runs of `waiting`, on the PRs and under the filter with which `gold` was `scored`."""
    chosen = scored.report["filter"]
    cases = select(gold, common_prs=chosen["common_prs"], repository=chosen["repository"]).cases
    # The gold set's links and stale defects are held as they are, so that all runs meet the same defects.
    fixed = [replace(c.comment, defect_id=c.defect_id, link_state="confirmed") for c in scored.comments]
    both = Dataset(
        prs=[case.pr for case in cases.values()],
        comments=fixed + waiting.comments,
        defects=gold.defects,
        runs=[replace(run, commits=None) for run in gold.runs] + waiting.runs,
    )
    stale = [defect.key for defect in scored.defects if defect.why_not == "stale"]
    linked, scope = link(both, settings, classify=classify, stale=stale), select(both)
    names = [run.reviewer for run in waiting.runs]
    for name in names:
        scope.runs[name].judged = False  # even where a filter leaves only its labelled comments
    runs, category = split_by_run(scope, linked, risk_zone(settings.high_risk)), chosen["category"]
    return {name: runs[name] if category is None else in_category(runs[name], category) for name in names}


def beside(scored: Result, estimated: dict[str, ScoredRun], settings: Settings, accuracy: Row) -> Result:
    """Only the report gains the estimates. Lists and files quote the detail, so that stays the gold set's."""
    rows, comparisons = rank(scored.runs | estimated, settings, measure_run)
    figures = {name: value for name, value in accuracy.items() if name != "undefined"}
    for row in (row for row in rows if row["name"] in estimated):
        row |= dict.fromkeys(TELLING) | {"in_progress": True, "matcher": figures}
        row["undefined"] |= dict.fromkeys(TELLING, mark("withheld until people have judged the run"))
        row["undefined"] |= {f"matcher.{name}": why for name, why in accuracy["undefined"].items()}
    return replace(scored, report=scored.report | {"runs": rows, "comparisons": comparisons})
