"""The fields of each record, and how a row's names and values are mapped onto them."""

import re
from functools import lru_cache
from typing import Any, get_args

from annotation import vocabulary
from annotation.corpus.formats import compound, limits, values
from annotation.corpus.formats.values import Converter, Invalid, choice
from annotation.corpus.records import LinkState
from annotation.language import mark, tr

Faults = list[tuple[str, str]]  # field and message
MISSING = mark("is required, but missing or empty")

severity = choice(vocabulary.SEVERITIES, vocabulary.SEVERITY_ALIASES)
fix_size = choice(vocabulary.FIX_SIZES)


@lru_cache(maxsize=1024)
def _bare(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


class Schema:
    def __init__(self, noun: str, required: tuple[str, ...], **converters: Converter) -> None:
        self.noun = noun
        self.required = required
        self.converters = converters
        self._spellings = {_bare(name): name for name in converters}

    def field_named(self, name: str) -> str | None:
        """`File Path` and `filePath` are `file_path`."""
        return self._spellings.get(_bare(name))

    def clean(self, row: dict[str, Any], faults: Faults) -> dict[str, Any]:
        """The row's values by field, without the blank ones, and its unknown fields under `extra`."""
        converters = self.converters
        extra: dict[str, Any] = {}
        fields: dict[str, Any] = {"extra": extra}
        for name, value in row.items():
            try:
                if name not in converters:
                    if not (known := self._spellings.get(_bare(name))):
                        values.storable(name)
                        values.storable(value)
                        extra[name] = value
                        continue
                    name = known
                if value is None or (value := converters[name](value)) is None:
                    continue
                if fields.setdefault(name, value) != value:
                    raise Invalid(tr("is given twice, in different spellings and with different values"))
            except Invalid as error:
                faults.append(
                    (name if name.isidentifier() and len(name) < 60 else values.shown(name), str(error))
                )
        for name in self.required:
            if name not in fields and all(name != field for field, _ in faults):
                faults.append((name, tr(MISSING)))
        if "line_start" in fields or "line_end" in fields:
            _join_ends(fields, faults)
        return fields


def _join_ends(fields: dict[str, Any], faults: Faults) -> None:
    ends = [fields.pop(name) for name in ("line_start", "line_end") if name in fields]
    stated = fields.setdefault("line_range", (min(ends), max(ends)))
    if not set(ends) <= set(stated):
        message = tr("is {stated}, but line_start and line_end say {ends}", stated=list(stated), ends=ends)
        faults.append(("line_range", message))


def _as_given(value: Any) -> Any:
    values.storable(value)
    return None if values.is_blank(value) else value


_PLACE: dict[str, Converter] = {
    "file_path": values.path,
    "line_range": compound.line_range,
    "line_start": compound.line_number,
    "line_end": compound.line_number,
    "side": choice(get_args(vocabulary.Side), {"right": "new", "left": "old"}),
}

# Whether these are checked depends on the row's label, so `COMMENT` lets them through as they are.
JUDGEMENT: dict[str, Converter] = {
    "severity": severity,
    "fix_size": fix_size,
    "category": values.category,
    "defect_id": values.identifier,
    "link_state": choice(get_args(LinkState)),
    "vague": values.flag,
    "duplicate_of": compound.comment_reference,
}
CLAIMS: dict[str, Converter] = {"reviewer_severity": severity, "reviewer_category": values.category}

COMMENT = Schema(
    mark("comment"),
    ("pr_id", "original_comment"),
    pr_id=values.identifier,
    reviewer=values.identifier,
    original_comment=values.prose,
    local_id=values.local_id,
    created_at=values.moment,
    label=choice(vocabulary.LABELS),
    excluded=values.reason,
    followed_from=compound.given_place,
    **_PLACE,
    **dict.fromkeys([*JUDGEMENT, *CLAIMS], _as_given),
)

PULL_REQUEST = Schema(
    mark("PR"),
    ("pr_id",),
    pr_id=values.identifier,
    title=values.text(limits.MAX_TEXT),
    description=values.prose,
    diff=values.text(limits.MAX_DIFF, strip=False),
    repository=values.identifier,
    url=values.url,
    outcome=choice(get_args(vocabulary.Outcome)),
    base_sha=values.commit,
    head_sha=values.commit,
    commit_messages=compound.messages,
    participants=compound.user_names,
    risk_tolerance=fix_size,
    retired=values.reason,
    introduced_by=values.identifier,
    drift=compound.drift,
)

DEFECT = Schema(
    mark("defect"),
    ("pr_id", "defect_id", "description"),
    pr_id=values.identifier,
    description=values.prose,
    source=choice(get_args(vocabulary.Source)),
    created_at=values.moment,
    reproduction=values.prose,
    method=choice(get_args(vocabulary.Method)),
    withdrawn=values.reason,
    from_comments=values.flag,
    merged_into=values.identifier,
    **_PLACE,
    **{name: JUDGEMENT[name] for name in ("defect_id", "severity", "fix_size", "category")},
)

RUN = Schema(
    mark("run"),
    ("reviewer",),
    reviewer=values.identifier,
    kind=choice(get_args(vocabulary.RunKind)),
    pr_ids=compound.pr_ids,
    commits=compound.commits,
    admitted=values.flag,
)

SCHEMAS = {"prs": PULL_REQUEST, "comments": COMMENT, "defects": DEFECT, "runs": RUN}
