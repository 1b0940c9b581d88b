"""What differs between two states of a gold set. Comments are named by id, so no text is copied."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Literal, get_args

import msgspec

from annotation.corpus.records import Comment, Run
from evaluation.gold.frozen import Frozen, FrozenPull
from evaluation.gold.index import state_of
from evaluation.scoring import ScoredDefect, link

Kind = Literal["settings", "runs", "prs", "labels", "defects", "links"]
KINDS: tuple[Kind, ...] = get_args(Kind)
NOUNS = dict(zip(KINDS, ("Setting", "Run", "PR", "Label", "Defect", "Link"), strict=True))
Defects = dict[str, ScoredDefect]
Facts = Mapping[str, Any]
ABSENT = "absent"


class Change(msgspec.Struct):
    kind: Kind
    subject: str
    before: str
    after: str
    pr_id: str | None = None
    pull: int | None = None
    comment: int | None = None
    defect_id: str | None = None
    place: str | None = None


def differences(old: Frozen, new: Frozen) -> list[Change]:
    """A PR or a run that only one of them has is one change, whatever it holds."""
    changes = [
        Change("settings", name, in_words(before), in_words(after))
        for name, before in msgspec.structs.asdict(old.settings).items()
        if before != (after := getattr(new.settings, name))
    ]
    if old.guideline != new.guideline:
        changes.append(Change("settings", "guideline", old.guideline or "none", new.guideline or "none"))
    runs = [{run.reviewer: _run(run) for run in side.runs} for side in (old, new)]
    changes += [Change("runs", *each) for each in _differing(*runs)]

    pulls = [{pull.pr.pr_id: pull for pull in side.pulls} for side in (old, new)]
    for pr_id, before, after in _differing(*({k: _pr(pull) for k, pull in side.items()} for side in pulls)):
        changes.append(
            Change("prs", pr_id, before, after, pr_id, (pulls[0].get(pr_id) or pulls[1][pr_id]).pk)
        )
    defects, shared_runs = [_defects(side) for side in (old, new)], runs[0].keys() & runs[1].keys()
    for pr_id in sorted(pulls[0].keys() & pulls[1].keys()):
        then, now = pulls[0][pr_id], pulls[1][pr_id]
        for change in _within(then, now, defects[0][pr_id], defects[1][pr_id], shared_runs):
            changes.append(msgspec.structs.replace(change, pr_id=pr_id, pull=now.pk))
    return sorted(changes, key=lambda change: KINDS.index(change.kind))


def _within(
    then: FrozenPull, now: FrozenPull, old: Defects, new: Defects, runs: set[str]
) -> Iterator[Change]:
    renamed = _renamed(then, now, old, new)
    before = {renamed.get(name, name): _defect(defect) for name, defect in old.items()}
    after = {name: _defect(defect) for name, defect in new.items()}
    for name, was, became in _differing(before, after):
        place = (after.get(name) or before[name])["place"]
        yield Change("defects", name, was, became, defect_id=name, place=place)
    for pk in sorted(then.comments.keys() | now.comments.keys()):
        a, b = then.comments.get(pk), now.comments.get(pk)
        if (reviewer := (a or now.comments[pk]).reviewer) not in runs:
            continue
        if _label(a) != _label(b):
            yield Change("labels", reviewer, _label(a), _label(b), comment=pk)
        if a and b and (a.defect_id or b.defect_id) and _link(a, renamed) != _link(b, {}):
            yield Change("links", reviewer, _link(a, renamed), _link(b, {}), comment=pk)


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


def _differing(old: Mapping[str, Facts], new: Mapping[str, Facts]) -> Iterator[tuple[str, str, str]]:
    for name in sorted(old.keys() | new.keys()):
        a, b = old.get(name), new.get(name)
        if a != b:
            shown = [key for key in a or b or () if not (a and b) or a[key] != b[key]]
            before, after = (
                "; ".join(f"{key}: {in_words(facts[key])}" for key in shown if facts[key] or (a and b))
                if facts
                else ABSENT
                for facts in (a, b)
            )
            yield name, before, after


def _defects(frozen: Frozen) -> dict[str, Defects]:
    by_pr: dict[str, Defects] = {pull.pr.pr_id: {} for pull in frozen.pulls}
    for defect in link(frozen.dataset(), frozen.settings).defects:
        by_pr[defect.pr_id][defect.defect_id] = defect
    return by_pr


def _run(run: Run) -> Facts:
    return {"kind": run.kind, "PRs": run.pr_ids and sorted(run.pr_ids), "commits": run.commits}


def _pr(pull: FrozenPull) -> Facts:
    pr = pull.pr
    facts = {"repository": pr.repository_name, "outcome": pr.outcome, "risk tolerance": pr.risk_tolerance}
    return facts | {"files": len(pr.files) or "no diff", "retired": pr.retired}


def _defect(d: ScoredDefect) -> Facts:
    lines = ":{}–{}".format(*d.line_range) if d.line_range else ""
    place = d.file_path and f"{d.file_path}{lines}{' (old side)' if d.side == 'old' else ''}"
    facts = {"severity": d.severity, "fix size": d.fix_size, "category": d.category, "source": d.source}
    return {"state": state_of(d).value, **facts, "place": place}


def _label(c: Comment | None) -> str:
    if c is None or c.excluded:
        return "excluded" if c else ABSENT
    return " ".join(filter(None, (c.label, c.severity, c.fix_size, c.category, "vague" if c.vague else None)))


def _link(c: Comment, renamed: Mapping[str, str]) -> str:
    if not c.defect_id:
        return "no defect"
    return f"{renamed.get(c.defect_id, c.defect_id)} ({c.link_state or 'confirmed'})"


def in_words(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{key} {each}" for key, each in sorted(value.items())]
    if isinstance(value, list | tuple):
        return ", ".join(value) or "none"
    return "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
