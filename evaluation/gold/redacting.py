"""Redaction in the gold set: links that rested on wording stay, and releases lose text but no figure."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any

import msgspec
from msgspec.structs import replace

from annotation.corpus.records import Comment, Dataset, Defect, Record
from annotation.corpus.redaction.masking.zones import keep_zones
from annotation.corpus.redaction.registry import holders, keepers
from annotation.corpus.redaction.sweep import Sweep
from annotation.projects.models import Job
from evaluation.gold.comparing import COMPARE
from evaluation.gold.frozen import FrozenPull
from evaluation.gold.links import kept_link
from evaluation.gold.models import IndexedDefect, Release
from evaluation.scoring import Linked, link


@keepers.register
def keep_links(before: list[Record], after: list[Record], ids_seen: bool) -> list[Record]:
    """Only where masking would move one, since a stored link cannot join a defect that is listed later."""
    if all(old is new or not _takes_part(old) for old, new in zip(before, after, strict=True)):
        return after
    was = _linked(before)
    if _ties(was, ids_seen) != _ties(_linked(after), ids_seen):
        links = {(s.comment.reviewer, s.comment.key): kept_link(s) for s in was.comments}
        after = [
            _tied(r, *links[r.reviewer, r.key]) if isinstance(r, Comment) and _takes_part(r) else r
            for r in after
        ]
    return _keep_places(was, before, after)


def _takes_part(record: Record) -> bool:
    if isinstance(record, Comment):
        return record.label in ("P", "H") and not record.excluded
    return isinstance(record, Defect)


def _linked(records: list[Record]) -> Linked:
    comments = [r for r in records if isinstance(r, Comment) and _takes_part(r)]
    return link(Dataset(comments=comments, defects=[r for r in records if isinstance(r, Defect)]))


def _tied(comment: Comment, defect_id: str | None, state: Any) -> Comment:
    return comment if comment.defect_id else replace(comment, defect_id=defect_id, link_state=state)


def _ties(linked: Linked, ids_seen: bool) -> set[Hashable]:
    """A proposed id is a hash of text, which matters only once somebody may have used it."""
    named = {d.defect_id for d in linked.defects if d.listed} | {s.comment.defect_id for s in linked.comments}
    groups = defaultdict(set)
    for scored in linked.comments:
        groups[scored.defect_id].add((scored.comment.reviewer, scored.comment.key))
    return {
        (name if ids_seen or not name or name in named else "", frozenset(group))
        for name, group in groups.items()
    }


def _keep_places(was: Linked, before: list[Record], after: list[Record]) -> list[Record]:
    """A defect that was found in several files lies in the first by name, which masking may change."""
    paths = {
        getattr(a, "file_path", None): getattr(b, "file_path", None)
        for a, b in zip(before, after, strict=True)
    }
    if all(old == new for old, new in paths.items()):
        return after
    now, kept = {d.defect_id: d for d in _linked(after).defects}, list(after)
    at = {r.defect_id: n for n, r in enumerate(after) if isinstance(r, Defect)}
    for old in was.defects:
        if old.defect_id in now and now[old.defect_id].file_path != paths.get(old.file_path):
            place: dict[str, Any] = {
                "file_path": paths[old.file_path],
                "line_range": old.line_range,
                "side": old.side,
            }
            if old.defect_id in at:
                kept[at[old.defect_id]] = replace(kept[at[old.defect_id]], **place)
            else:
                kept.append(Defect(pr_id=old.pr_id, defect_id=old.defect_id, from_comments=True, **place))
    return kept


@holders.register
def mask_copies(sweep: Sweep) -> None:
    project = sweep.project
    index = IndexedDefect.objects.filter(project=project)
    sweep.rows(index, "opening")  # until the scoring job has built it anew
    sweep.rows(index.exclude(file_path=None), "file_path", mask=sweep.masker.path)
    project.jobs.filter(name=COMPARE).exclude(state__in=Job.UNFINISHED).delete()
    for release in project.releases.all():
        _mask_release(sweep, release)


def _mask_release(sweep: Sweep, release: Release) -> None:
    """Its comments' text is that of their rows, which are masked by now. Its hash stays."""
    sweep.masker.paths.clear()  # so that they are this release's alone
    for pk in list(release.pulls.values_list("pk", flat=True)):
        row = release.pulls.get(pk=pk)
        pull = FrozenPull.unpack(row.packed)
        # With a row's `local_id`, since a key can no longer be derived from masked text.
        ids = dict(row.pull.comments.values_list("pk", "local_id"))
        comments = [replace(c, local_id=ids.get(key, c.local_id)) for key, c in pull.comments.items()]
        before: list[Any] = [pull.pr, *comments, *pull.defects]
        pr, *rest = keep_links(before, sweep.pull(pull.pr.pr_id, before), True)
        fields: dict[str, Any] = {"pr": pr, "defects": rest[len(comments) :]}
        masked = replace(pull, comments=dict(zip(pull.comments, rest, strict=False)), **fields)
        if masked != pull:
            release.pulls.filter(pk=pk).update(packed=masked.pack())

    masker, report = sweep.masker, release.figures
    patterns = release.settings["high_risk"]
    masked_patterns = [masker.pattern(pattern) for pattern in patterns]
    kept = keep_zones(before=patterns, after=masked_patterns, moved=masker.paths, others=tuple)
    release.settings["high_risk"] = report["settings"]["high_risk"] = kept
    release.report = msgspec.json.encode(report).decode()
    release.guideline = masker.value(release.guideline)
    release.runs = [run | {"extra": masker.value(run["extra"])} for run in release.runs]
    release.save(update_fields=["settings", "report", "guideline", "runs"])
