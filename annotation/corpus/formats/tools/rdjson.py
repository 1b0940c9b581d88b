"""Reviewdog's diagnostic format: one document (rdjson), or one diagnostic a line (rdjsonl)."""

from typing import Any

from annotation.corpus.formats.documents import at, converted, stated
from annotation.corpus.formats.json_rows import read_document, read_json
from annotation.corpus.formats.reader import Row, Rows
from annotation.corpus.formats.tools.report import Report, lines_between
from annotation.corpus.formats.values import expected
from annotation.language import tr

_SEVERITIES = {"1": "error", "2": "warning", "3": "info"}  # protobuf's JSON may give an enum's number


def read_rdjson(report: Report) -> Rows:
    result = read_document(report.file, report.reading.encoding)
    diagnostics = at(result, "diagnostics", list)
    # Protobuf leaves an empty list out, so only what else is there tells an empty report from another file.
    if "diagnostics" not in result and result.keys() - {"source", "severity"}:
        raise expected('"diagnostics"', list(result))
    whose = report.by(at(result, "source.name", str)) | stated(reviewer_severity=_severity(result))
    return converted(enumerate(diagnostics, 1), lambda diagnostic: whose | _row(diagnostic))


def read_rdjsonl(report: Report) -> Rows:
    whose = report.by()
    return converted(read_json(report.file, report.reading.encoding), lambda line: whose | _row(line))


def _row(diagnostic: Any) -> Row:
    span = at(diagnostic, "location.range", dict)
    if not (message := at(diagnostic, "message", str)):
        raise expected(tr('a diagnostic with a "message"'), diagnostic)
    return stated(
        original_comment=message,
        file_path=at(diagnostic, "location.path", str),
        line_range=lines_between(*(at(span, end, int) for end in ("start.line", "end.line", "end.column"))),
        reviewer_severity=_severity(diagnostic),
        rule_id=at(diagnostic, "code.value", str),
        tool=at(diagnostic, "source.name", str),
        suggestions=at(diagnostic, "suggestions", list),
    )


def _severity(holder: Row) -> str | None:
    severity = str(holder.get("severity")).lower()
    return severity if severity in _SEVERITIES.values() else _SEVERITIES.get(severity)
