"""The steps in order, from records to a report."""

from collections import Counter
from collections.abc import Collection

import msgspec

from annotation.corpus.records import Dataset
from annotation.language import mark
from evaluation.scoring.categories import category_of, in_category
from evaluation.scoring.detail import DefectKey, Linked, Result, ScoredComment, ScoredDefect
from evaluation.scoring.estimating import estimate
from evaluation.scoring.figures import measure_run
from evaluation.scoring.fingerprint import gold_hash
from evaluation.scoring.linking import link_by_place_and_wording
from evaluation.scoring.matcher.text import match_by_text
from evaluation.scoring.places import Zone, risk_zone
from evaluation.scoring.ranking import rank
from evaluation.scoring.resolving import gather, tie, why_not
from evaluation.scoring.scope import Scope, select
from evaluation.scoring.settings import DEFAULTS, Settings
from evaluation.scoring.steps import Classify, Measure, Normalise
from evaluation.scoring.units import split_by_run

LEFT_OUT = {
    "prs_other_repositories": mark("PRs of other repositories"),
    "prs_not_common": mark("PRs that not every run reviewed"),
    "runs_not_admitted": mark("runs still being labelled"),
    "comments_not_admitted": mark("comments of runs still being labelled"),
    "comments_excluded": mark("comments excluded as no finding"),
    "comments_outside_prs": mark("comments on other PRs"),
    "comments_outside_run": mark("comments on PRs that their run's record does not list"),
    "comments_stale": mark("comments on stale defects or lines"),
    "comments_other_categories": mark("hits in other categories"),
    "defects_other_categories": mark("defects of other categories"),
    "defects_outside_prs": mark("defects of other PRs"),
    "defects_stale": mark("stale defects"),
    "defects_withdrawn": mark("withdrawn defects"),
    "defects_below_severity": mark("defects below the severity floor"),
    "defects_beyond_tolerance": mark("defects with a fix beyond the PR's risk tolerance"),
    "defects_unverified": mark("unverified defects"),
}


def score(
    dataset: Dataset,
    settings: Settings = DEFAULTS,
    *,
    classify: Classify = match_by_text,
    normalise: Normalise = link_by_place_and_wording,
    measure: Measure = measure_run,
    stale: Collection[DefectKey] = (),
    common_prs: bool = False,
    repository: str | None = None,
    category: str | None = None,
) -> Result:
    """Score every run. The records are not changed, and their order does not matter."""
    scope, zone = select(dataset, common_prs=common_prs, repository=repository), risk_zone(settings.high_risk)
    linked = _resolve(scope, settings, zone, classify, normalise, frozenset(stale))
    runs = split_by_run(scope, linked, zone)
    if category is not None:
        runs = {name: in_category(run, category) for name, run in runs.items()}
    rows, comparisons = rank(runs, settings, measure)

    known = [defect for defect in linked.defects if defect.only_for is None]
    gold = [defect for defect in known if category in (None, category_of(defect))]
    left_out = scope.left_out + Counter(f"defects_{defect.why_not}" for defect in gold if defect.why_not)
    left_out["comments_stale"] += sum(scored.stale for scored in linked.comments)
    left_out["comments_other_categories"] = sum(len(run.other_hits) for run in runs.values())
    left_out["defects_other_categories"] = len(known) - len(gold)
    unconfirmed = sum(scored.link == "proposed" for run in runs.values() for scored in run.comments)
    unverified = sum(defect.counts and not defect.verified for defect in gold)
    report = {
        "prs": len(scope.cases),
        "defects": sum(defect.counts for defect in gold),
        "stale_defects": left_out["defects_stale"],
        "stale": [scope.cases[d.pr_id].revisions.describe(d) for d in gold if d.why_not == "stale"],
        "drift_unchecked": [
            each for c in scope.cases.values() for each in c.revisions.unchecked(c.comments, c.defects)
        ],
        "runs": rows,
        "comparisons": comparisons,
        "filter": {"repository": repository, "category": category, "common_prs": common_prs},
        "settings": msgspec.json.decode(msgspec.json.encode(settings, order="deterministic")),
        "gold_hash": gold_hash(scope, linked),
        "left_out": {what: left_out[what] for what in LEFT_OUT},
        "not_admitted": scope.not_admitted,
        "unconfirmed_links": unconfirmed,
        "unverified_defects": unverified,
        "provisional": bool(unconfirmed or unverified),
    }
    return Result(report=report, runs=runs, defects=linked.defects, comments=linked.comments)


def link(
    dataset: Dataset,
    settings: Settings = DEFAULTS,
    *,
    normalise: Normalise = link_by_place_and_wording,
    stale: Collection[DefectKey] = (),
    classify: Classify | None = None,
) -> Linked:
    """Defects, links and hits without figures; estimates only with `classify`. One PR alone gets the same."""
    scope, zone = select(dataset), risk_zone(settings.high_risk)
    linked = _resolve(scope, settings, zone, classify, normalise, frozenset(stale))
    split_by_run(scope, linked, zone)  # marks the hits
    return linked


def _resolve(
    scope: Scope,
    settings: Settings,
    zone: Zone,
    classify: Classify | None,
    normalise: Normalise,
    stale: Collection[DefectKey],
) -> Linked:
    linked = Linked(defects=[], comments=[])
    for case in scope.cases.values():
        # People's labels are linked first, because they make the defects that estimates are matched to.
        comments = tie(case, normalise)
        defects = gather(case, comments, scope.runs)
        repository = case.pr.repository_name
        for defect in defects:
            defect.repository, defect.high_risk = repository, zone(defect.file_path)
            is_stale = defect.key in stale or bool(case.revisions.stale_in(defect))
            defect.why_not = "stale" if is_stale else why_not(defect, case.pr.risk_tolerance, settings)
        _attach(comments, defects)
        if classify and (unlabelled := [scored for scored in comments if scored.label is None]):
            estimate(case.pr, comments, defects, settings, classify, normalise)
            _attach(unlabelled, defects)
        linked.defects += defects
        linked.comments += comments
    return linked


def _attach(comments: list[ScoredComment], defects: list[ScoredDefect]) -> None:
    by_id = {defect.defect_id: defect for defect in defects}
    for scored in comments:
        if scored.defect_id in by_id and (defect := by_id[scored.defect_id]).is_for(scored.comment.reviewer):
            defect.comments.append(scored)
            scored.stale = defect.why_not == "stale"
            if defect.withdrawn:
                scored.label = "H"
