"""GitLab's Code Quality report, which is Code Climate's format."""

from typing import Any

from annotation.corpus.formats.documents import at, converted, stated
from annotation.corpus.formats.json_rows import read_json
from annotation.corpus.formats.reader import Row, Rows
from annotation.corpus.formats.tools.report import Report, lines_between
from annotation.corpus.formats.values import expected
from annotation.language import mark, tr


def read_code_quality(report: Report) -> Rows:
    whose = report.by()

    def row(issue: Any) -> Row | None:
        if at(issue, "type", str).lower() == "measurement":
            report.reading.left_out[mark("measurements")] += 1
            return None
        if not (description := at(issue, "description", str)):
            raise expected(tr('an issue with a "description"'), issue)
        place = at(issue, "location", dict)
        ends = (
            at(place, f"lines.{e}", int) or at(place, f"positions.{e}.line", int) for e in ("begin", "end")
        )
        return whose | stated(
            original_comment=description,
            file_path=at(place, "path", str),
            line_range=lines_between(*ends),
            reviewer_severity=at(issue, "severity", str),
            reviewer_category=next(iter(at(issue, "categories", list)), None),
            rule_id=at(issue, "check_name", str),
            tool=at(issue, "engine_name", str),
        )

    return converted(read_json(report.file, report.reading.encoding), row)
