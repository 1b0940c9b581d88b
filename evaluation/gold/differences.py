"""What differs between two states of a gold set. Comments are named by id, so no text is copied."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal, get_args

import msgspec

from annotation.corpus.records import Comment, Run
from annotation.language import ENGLISH, speaking
from evaluation.gold.facts import Facts, told
from evaluation.gold.frozen import Frozen, FrozenPull
from evaluation.gold.index import state_of
from evaluation.scoring import ScoredDefect, link

Kind = Literal["settings", "runs", "prs", "labels", "defects", "links"]
KINDS: tuple[Kind, ...] = get_args(Kind)
NOUNS = dict(zip(KINDS, ("Setting", "Run", "PR", "Label", "Defect", "Link"), strict=True))
Defects = dict[str, ScoredDefect]
Sides = tuple[Facts | None, Facts | None]  # before and after; None where the thing is absent


class Change(msgspec.Struct):
    kind: Kind
    subject: str
    facts: Sides
    before: str = ""  # the facts in English, for programs; pages tell them in the reader's language
    after: str = ""
    pr_id: str | None = None
    pull: int | None = None
    comment: int | None = None
    defect_id: str | None = None
    place: str | None = None


def differences(old: Frozen, new: Frozen) -> list[Change]:
    """A PR or a run that only one of them has is one change, whatever it holds."""
    rules = [msgspec.structs.asdict(side.settings) | {"guideline": side.guideline} for side in (old, new)]
    changes = [
        Change("settings", name, ({name: before}, {name: after}))
        for name, before in rules[0].items()
        if before != (after := rules[1][name])
    ]
    runs = [{run.reviewer: _run(run) for run in side.runs} for side in (old, new)]
    changes += [Change("runs", *each) for each in _differing(*runs)]

    pulls = [{pull.pr.pr_id: pull for pull in side.pulls} for side in (old, new)]
    if old.runs == new.runs:  # then a PR's own records decide all that is said of it
        same = {pr_id for pr_id, pull in pulls[0].items() if pull == pulls[1].get(pr_id)}
        pulls = [{pr_id: pull for pr_id, pull in side.items() if pr_id not in same} for side in pulls]
    for pr_id, sides in _differing(*({k: _pr(pull) for k, pull in side.items()} for side in pulls)):
        pull = pulls[0].get(pr_id) or pulls[1][pr_id]
        changes.append(Change("prs", pr_id, sides, pr_id=pr_id, pull=pull.pk))
    defects = [
        _defects(replace(old, pulls=[*pulls[0].values()])),
        _defects(replace(new, pulls=[*pulls[1].values()])),
    ]
    shared_runs = runs[0].keys() & runs[1].keys()
    for pr_id in sorted(pulls[0].keys() & pulls[1].keys()):
        then, now = pulls[0][pr_id], pulls[1][pr_id]
        for change in _within(then, now, defects[0][pr_id], defects[1][pr_id], shared_runs):
            changes.append(msgspec.structs.replace(change, pr_id=pr_id, pull=now.pk))
    with speaking(ENGLISH):
        for change in changes:
            change.before, change.after = (told(change.kind, facts) for facts in change.facts)
    return sorted(changes, key=lambda change: KINDS.index(change.kind))


def _within(
    then: FrozenPull, now: FrozenPull, old: Defects, new: Defects, runs: set[str]
) -> Iterator[Change]:
    renamed = _renamed(then, now, old, new)
    before = {renamed.get(name, name): _defect(defect) for name, defect in old.items()}
    after = {name: _defect(defect) for name, defect in new.items()}
    for name, sides in _differing(before, after):
        place = (after.get(name) or before[name])["place"]
        yield Change("defects", name, sides, defect_id=name, place=place and place[0])
    for pk in sorted(then.comments.keys() | now.comments.keys()):
        a, b = then.comments.get(pk), now.comments.get(pk)
        if (reviewer := (a or now.comments[pk]).reviewer) not in runs:
            continue
        if (was := _label(a)) != (became := _label(b)):
            yield Change("labels", reviewer, (was, became), comment=pk)
        if a and b and (was := _link(a, renamed)) != (became := _link(b, {})):
            yield Change("links", reviewer, (was, became), comment=pk)


def _renamed(then: FrozenPull, now: FrozenPull, old: Defects, new: Defects) -> dict[str, str]:
    """A proposed id may change when a run joins its defect. It is still the same defect."""
    gone = {name for name, defect in old.items() if name not in new and not defect.listed}
    came = {name for name, defect in new.items() if name not in old and not defect.listed}
    moves = Counter(
        (c.defect_id, now.comments[pk].defect_id) for pk, c in then.comments.items() if pk in now.comments
    )
    renamed: dict[str, str] = {}
    for (a, b), _ in moves.most_common():
        if a in gone and b in came and a not in renamed and b not in renamed.values():
            renamed[a] = b
    return renamed


def _differing(old: Mapping[str, Facts], new: Mapping[str, Facts]) -> Iterator[tuple[str, Sides]]:
    """The facts that differ or, of something that one side lacks, those that it has."""
    for name in sorted(old.keys() | new.keys()):
        a, b = old.get(name), new.get(name)
        if a != b:
            shown = [key for key in a or b or () if not (a and b) or a[key] != b[key]]
            before, after = (
                facts and {key: facts[key] for key in shown if facts[key] not in (None, [], {}) or (a and b)}
                for facts in (a, b)
            )
            yield name, (before, after)


def _defects(frozen: Frozen) -> dict[str, Defects]:
    by_pr: dict[str, Defects] = {pull.pr.pr_id: {} for pull in frozen.pulls}
    for defect in link(frozen.dataset(), frozen.settings).defects:
        by_pr[defect.pr_id][defect.defect_id] = defect
    return by_pr


def _run(run: Run) -> Facts:
    return {
        "kind": run.kind,
        "PRs": sorted(run.pr_ids) if run.pr_ids is not None else None,
        "commits": run.commits,
    }


def _pr(pull: FrozenPull) -> Facts:
    pr = pull.pr
    facts = {"repository": pr.repository_name, "outcome": pr.outcome, "risk tolerance": pr.risk_tolerance}
    return facts | {"files": len(pr.files), "retired": pr.retired}


def _defect(d: ScoredDefect) -> Facts:
    lines = ":{}–{}".format(*d.line_range) if d.line_range else ""
    place = d.file_path and (f"{d.file_path}{lines}", d.side)
    facts = {"severity": d.severity, "fix size": d.fix_size, "category": d.category, "source": d.source}
    return {"state": state_of(d).value, **facts, "place": place}


def _label(c: Comment | None) -> Facts | None:
    if c is None or c.excluded:
        return {"excluded": True} if c else None
    grades = {"severity": c.severity, "fix size": c.fix_size, "category": c.category}
    return {"label": c.label, **grades, "vague": bool(c.vague)}


def _link(c: Comment, renamed: Mapping[str, str]) -> Facts:
    if not c.defect_id:
        return {}
    return {"defect": renamed.get(c.defect_id, c.defect_id), "proposed": c.link_state == "proposed"}
