"""What a record needs beyond its cleaned fields: defaults, derived values and an identity."""

from collections import Counter
from hashlib import sha256
from sys import intern
from typing import Any

from annotation.corpus.formats import values
from annotation.corpus.formats.diffs import split_diff
from annotation.corpus.formats.limits import MAX_PATH
from annotation.corpus.formats.schema import CLAIMS, JUDGEMENT, MISSING, Faults
from annotation.corpus.formats.values import Invalid
from annotation.language import tr

_REPEATED = ("pr_id", "reviewer", "file_path")  # many comments share one copy of each
_UNCHECKED = frozenset([*JUDGEMENT, *CLAIMS])


class CommentFinisher:
    """Completes the comments of one file. Repeats are counted per file, so a second copy adds nothing."""

    def __init__(self, default_reviewer: str) -> None:
        self.default_reviewer = default_reviewer
        self.repeats: Counter[tuple[str, str, str]] = Counter()

    def __call__(self, fields: dict[str, Any], faults: Faults) -> None:
        if "reviewer" not in fields:
            try:
                fields["reviewer"] = values.identifier(self.default_reviewer)
            except Invalid as error:
                faults.append(
                    ("reviewer", tr("is missing, and the default will not do: {error}", error=error))
                )
            if fields.get("reviewer", "") is None:
                faults.append(("reviewer", tr("is missing, and the file has no name to stand in for it")))
        if not _UNCHECKED.isdisjoint(fields):
            _check_claims(fields)
            if "label" in fields:
                _check_judgement(fields, faults)
            else:
                _turn_into_claims(fields)
        if not faults:
            for name in _REPEATED:
                if name in fields:
                    fields[name] = intern(fields[name])
            fields["key"] = str(fields["local_id"]) if "local_id" in fields else self._hashed_key(fields)

    def _hashed_key(self, fields: dict[str, Any]) -> str:
        # Keys are stored: changing what goes into this hash makes every old file import as new.
        given = fields.get("followed_from", fields)
        first, last = given.get("line_range") or (0, 0)
        place = f"{given.get('file_path') or ''}\0{fields.get('side', 'new')}\0{first}\0{last}"
        text = fields["original_comment"].strip().replace("\r", "")
        digest = sha256(f"{place}\0{text}".encode()).hexdigest()[:20]
        same = (fields["reviewer"], fields["pr_id"], digest)
        self.repeats[same] = repeat = self.repeats.get(same, 0) + 1
        return f"#{digest}-{repeat}"


def _check_judgement(fields: dict[str, Any], faults: Faults) -> None:
    for name, convert in JUDGEMENT.items():
        if name in fields:
            try:
                fields[name] = convert(fields[name])
            except Invalid as error:
                faults.append((name, str(error)))


def _check_claims(fields: dict[str, Any]) -> None:
    """Reviewers have scales of their own, so a claim that does not fit ours is kept, not refused."""
    for name, convert in CLAIMS.items():
        if name in fields:
            claim = fields.pop(name)
            try:
                fields[name] = convert(claim)
            except Invalid:
                fields["extra"][name] = claim


def _turn_into_claims(fields: dict[str, Any]) -> None:
    """Under their own names, these values would be exported as gold once the comment has a label."""
    extra = fields["extra"]
    for name in JUDGEMENT:
        if (value := fields.pop(name, False)) is False:
            continue
        claim = f"reviewer_{name}"
        if claim in fields or claim in extra:
            extra[f"unlabelled_{name}"] = value
        else:
            (fields if claim in CLAIMS else extra)[claim] = value
    _check_claims(fields)


def finish_defect(fields: dict[str, Any], faults: Faults) -> None:
    """One that is known through its comments has their words."""
    if fields.get("from_comments") and ("description", tr(MISSING)) in faults:
        faults.remove(("description", tr(MISSING)))


def finish_pull_request(fields: dict[str, Any], faults: Faults) -> None:
    if not (diff := fields.get("diff")):
        return
    fields["files"] = files = tuple(file for file, _ in split_diff(diff))
    if not files:
        wanted = tr("a unified diff with file headers, as `git diff` prints it")
        faults.append(("diff", str(values.expected(wanted, diff))))
    for path in (path for file in files for path in (file.path, file.old_path)):
        if not 0 < len(path) <= MAX_PATH:
            wanted = tr("file paths of 1 to {most:,} characters", most=MAX_PATH)
            faults.append(("diff", str(values.expected(wanted, path))))
            break
