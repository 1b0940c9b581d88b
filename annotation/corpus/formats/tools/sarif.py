"""SARIF 2.1.0. Rows are numbered by result, through all the runs of a file."""

import re
from itertools import count
from typing import Any
from urllib.parse import unquote

from annotation.corpus.formats.documents import at, converted, stated
from annotation.corpus.formats.json_rows import read_document
from annotation.corpus.formats.reader import Row, Rows
from annotation.corpus.formats.tools.report import Report, lines_between
from annotation.corpus.formats.values import Invalid, expected, shown
from annotation.language import mark, tr

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\d{1,4})\}")
_LINK_TO_A_LOCATION = re.compile(r"(?<![\w\]])\[([^\[\]\n]+)\]\(\d+\)")
_ABSOLUTE = re.compile(r"/|[A-Za-z][\w+.-]*:")
_FILE_SCHEME = re.compile(r"\Afile:(?://(?:localhost)?(?=/))?(?:/(?=[a-z]:))?", re.IGNORECASE)
_NO_FAULT = ("pass", "notApplicable", "informational")
MAX_BASES = 20


def read_sarif(report: Report) -> Rows:
    log = read_document(report.file, report.reading.encoding)
    runs, numbers = at(log, "runs", list), count(1)
    if "runs" not in log or at(log, "version", str).startswith("1"):
        raise Invalid(tr('expected "version": "2.1.0" and "runs"'))
    if not runs:
        report.by(finished=log["runs"] is not None)
    for run in runs:
        results = at(run, "results", list)
        # No list of results means that the tool failed, which is not the same as finding nothing.
        failed = run.get("results") is None or any(
            at(call, "", dict).get("executionSuccessful") is False for call in at(run, "invocations", list)
        )
        whose = report.by(at(run, "tool.driver.name", str), finished=bool(results) or not failed)
        yield from converted(((next(numbers), result) for result in results), _Run(run, whose, report).row)


class _Run:
    def __init__(self, run: Row, whose: Row, report: Report) -> None:
        self.run, self.whose, self.left_out = run, whose, report.reading.left_out
        self.driver, self.extensions = at(run, "tool.driver", dict), at(run, "tool.extensions", list)
        self.rules = {
            at(rule, "id", str): rule
            for component in [*self.extensions, self.driver]
            for rule in at(component, "rules", list)
        }
        self.levels = {
            at(override, "descriptor.id", str): at(override, "configuration.level", str)
            for call in at(run, "invocations", list)
            for override in at(call, "ruleConfigurationOverrides", list)
        }

    def row(self, result: Any) -> Row | None:
        if reason := _why_left_out(result):
            self.left_out[reason] += 1
            return None
        rule_id = at(result, "ruleId", str) or at(result, "rule.id", str)
        rule = self.rules.get(rule_id) or self._rule_by_index(result)
        rule_id = rule_id or at(rule, "id", str)
        level = at(result, "level", str) or self.levels.get(rule_id)
        place = at(_item(at(result, "locations", list), 0), "physicalLocation", dict)
        ends = (at(place, f"region.{name}", int) for name in ("startLine", "endLine", "endColumn"))
        return self.whose | stated(
            original_comment=self._message(at(result, "message", dict), rule),
            file_path=self._path(at(place, "artifactLocation", dict)),
            line_range=lines_between(*ends),
            reviewer_severity=level or at(rule, "defaultConfiguration.level", str) or "warning",
            rule_id=rule_id,
        )

    def _rule_by_index(self, result: Row) -> Any:
        reference = at(result, "rule", dict)
        component = _item(self.extensions, at(reference, "toolComponent", dict).get("index")) or self.driver
        return _item(at(component, "rules", list), result.get("ruleIndex", reference.get("index")))

    def _message(self, message: Row, rule: Any) -> str:
        text, arguments = (
            at(message, "text", str) or at(message, "markdown", str),
            at(message, "arguments", list),
        )
        looked_up = not text
        if looked_up:
            strings = at(self.driver, "globalMessageStrings", dict) | at(rule, "messageStrings", dict)
            if not (text := at(strings.get(at(message, "id", str), {}), "text", str)):
                raise expected(tr("a message with a text, or with the id of one in its rule"), message)

        def filled(match: re.Match[str]) -> str:
            if not match[1]:
                return match[0][0]
            return str(arguments[int(match[1])]) if int(match[1]) < len(arguments) else match[0]

        # Tools that use no placeholders quote code without doubling its braces.
        if arguments or looked_up:
            text = _PLACEHOLDER.sub(filled, text)
        return _LINK_TO_A_LOCATION.sub(r"\1", text)

    def _path(self, location: Row) -> str:
        if not at(location, "uri", str):
            location = at(_item(at(self.run, "artifacts", list), location.get("index")), "location", dict)
        uri, bases = at(location, "uri", str), at(self.run, "originalUriBaseIds", dict)
        for _ in range(MAX_BASES):
            location = bases.get(at(location, "uriBaseId", str)) or {}
            base = at(location, "uri", str)
            # An absolute base is where the checkout lay, so what has been gathered is the path in it.
            if not base or _ABSOLUTE.match(base) or _ABSOLUTE.match(uri):
                return "" if uri in (".", "./") else _FILE_SCHEME.sub("", unquote(uri))
            uri = f"{base.rstrip('/')}/{uri}"
        raise Invalid(tr("the originalUriBaseIds of {uri} go round in a circle", uri=shown(uri)))


def _item(items: list[Any], index: Any) -> Any:
    return items[index] if type(index) is int and 0 <= index < len(items) else {}


def _why_left_out(result: Any) -> str | None:
    if at(result, "kind", str) in _NO_FAULT:
        return mark("passed results")
    if at(result, "baselineState", str) == "absent":
        return mark("absent results")
    statuses = (at(suppression, "status", str) for suppression in at(result, "suppressions", list))
    return mark("suppressed results") if any(status in ("", "accepted") for status in statuses) else None
