"""One run's comments as intent units, hits and hints, and the defects that it is charged with."""

from collections import defaultdict
from datetime import UTC, datetime

from evaluation.scoring.detail import DefectKey, Defects, Linked, ScoredComment, ScoredDefect, ScoredRun, Unit
from evaluation.scoring.places import Zone
from evaluation.scoring.resolving import earliest
from evaluation.scoring.scope import Scope

NEVER = datetime.max.replace(tzinfo=UTC)


def split_by_run(scope: Scope, linked: Linked, zone: Zone) -> dict[str, ScoredRun]:
    comments: defaultdict[str, list[ScoredComment]] = defaultdict(list)
    for scored in linked.comments:
        if not scored.stale:
            comments[scored.comment.reviewer].append(scored)
    by_key = {defect.key: defect for defect in linked.defects}
    counting = [defect for defect in linked.defects if defect.counts]
    gold = Defects(defect for defect in counting if defect.only_for is None)
    any_listed = any(defect.listed for defect in linked.defects)
    judged = {name for name, run in scope.runs.items() if run.judged}
    lines: dict[bool, dict[str, int]] = {risky: dict.fromkeys(scope.cases, 0) for risky in (True, False)}
    for pr_id, case in scope.cases.items():
        for file in case.pr.files:
            lines[zone(file.path)][pr_id] += file.added + file.removed

    runs = {}
    for name, run in scope.runs.items():
        units = _units(comments[name], by_key, zone)
        hits = sorted((unit.defect for unit in units if unit.hit and unit.defect), key=lambda d: d.key)
        partial = len(run.pr_ids) < len(scope.cases)
        defects = gold
        if partial or not run.judged:
            defects = Defects(d for d in counting if d.pr_id in run.pr_ids and d.is_for(name))
        runs[name] = ScoredRun(
            name=name,
            kind=run.kind,
            judged=run.judged,
            partial=partial,
            alone=not any_listed and judged <= {name},
            prs={pr_id: case.pr for pr_id, case in scope.cases.items() if pr_id in run.pr_ids},
            comments=comments[name],
            units=units,
            defects=_not_raised_before(defects, comments[name], hits) if run.kind == "live" else defects,
            hits=hits,
            changed_lines={risky: sum(map(by_pr.__getitem__, run.pr_ids)) for risky, by_pr in lines.items()},
        )
    return runs


def _units(comments: list[ScoredComment], defects: dict[DefectKey, ScoredDefect], zone: Zone) -> list[Unit]:
    units: list[Unit] = []
    tied: dict[DefectKey, Unit] = {}
    for scored in comments:
        if scored.defect_id is None:
            hint = scored.label == "H"
            units.append(Unit([scored], None, None, hint, zone(scored.comment.file_path)))
        elif (key := (scored.comment.pr_id, scored.defect_id)) in tied:
            tied[key].comments.append(scored)
        else:
            tied[key] = Unit([scored], defects.get(key))
            units.append(tied[key])
    for unit in tied.values():
        first, defect = unit.comments[0], unit.defect
        unit.hint = len(unit.comments) > 1 or first.label == "H"
        unit.high_risk = zone((defect and defect.file_path) or first.comment.file_path)
        if defect and defect.counts and (finds := [c for c in unit.comments if c.label == "P"]):
            unit.hit = min(finds, key=_posted) if len(finds) > 1 else finds[0]
            unit.hit.hit = True
    return units


def _posted(scored: ScoredComment) -> datetime:
    return earliest([scored.comment.created_at]) or NEVER


def _not_raised_before(defects: Defects, comments: list[ScoredComment], hits: list[ScoredDefect]) -> Defects:
    """A live run is never excused from a defect that it hit, nor on a PR where it was silent.

    Without times a human's comment is taken as earlier, as annotators are shown it when they decide on a D.
    """
    arrived: dict[str, datetime] = {}
    for scored in comments:
        arrived[scored.comment.pr_id] = min(_posted(scored), arrived.get(scored.comment.pr_id, NEVER))
    found = {defect.key for defect in hits}

    def excused(defect: ScoredDefect) -> bool:
        if (at := arrived.get(defect.pr_id)) is None or defect.key in found:
            return False
        return (
            defect.raised_in_review
            if at == NEVER
            else defect.raised_untimed or (defect.raised_at or NEVER) < at
        )

    return Defects(defect for defect in defects if not excused(defect))
