"""Martian's Code Review Bench: golden comments, and for each LLM judge its candidates and evaluations."""

from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath
from typing import Any

from annotation.corpus.formats.benchmarks.pulls import pr_id_of
from annotation.corpus.formats.documents import at, expecting, stated
from annotation.corpus.formats.files import InputFile, refusal
from annotation.corpus.formats.json_rows import read_document
from annotation.corpus.formats.reader import Part, Reading, Row
from annotation.corpus.formats.values import either
from annotation.language import mark, tr

CREDIT = "Martian's Code Review Bench (github.com/withmartian/code-review-benchmark, MIT)"
WHAT = mark("a file of Martian's Code Review Bench")
_RESULTS = ("candidates", "evaluations")

Golden = dict[str, dict[str, str]]  # defect ids, by the PR's address and then by their text
ByTool = dict[tuple[str, str], Any]  # by the PR's address and the tool


def read_martian(files: Sequence[InputFile], reading: Reading) -> Iterator[Part]:
    golden: Golden = {}
    for file in files:
        if _result_kind(file):
            continue
        document = read_document(file, reading.encoding) if file.suffix == ".json" else None
        if file.folder and not isinstance(document, list):
            reading.left_out[mark("other files")] += 1
            continue
        with expecting(file.name, tr(WHAT)):
            yield from _golden_comments(file, at(document, "", list), golden)
    if not golden:
        raise refusal(
            files[0].name, tr("needs the files of golden_comments beside it: they name PRs and defects")
        )
    reading.notes.append(tr("From {credit}.", credit=CREDIT))
    if results := _results_of_one_judge(files, reading):
        yield from _reviews(results, golden, reading)


def _golden_comments(file: InputFile, entries: list[Any], golden: Golden) -> list[Part]:
    prs, defects = [], []
    for row, entry in enumerate(entries, 1):
        url = at(entry, "url", str)
        pr = {"pr_id": pr_id_of(url)}
        remarks = stated(original_url=entry.get("original_url"), martian_note=entry.get("az_comment"))
        prs.append((row, {**pr, "url": url, "title": entry.get("pr_title"), **remarks}))
        ids = golden.setdefault(url, {})
        for number, comment in enumerate(at(entry, "comments", list), 1):
            text = at(comment, "comment", str)
            ids[text] = f"golden-{number}"
            claims = {name: comment.get(name) for name in ("severity", "category")}
            defects.append(
                (row, {**pr, "defect_id": ids[text], "description": text, **claims, "credit": CREDIT})
            )
    return [Part("prs", file.name, prs), Part("defects", file.name, defects)]


def _result_kind(file: InputFile) -> str | None:
    return next((kind for kind in _RESULTS if file.stem.lower().startswith(kind)), None)


def _judge(file: InputFile) -> str:
    return PureWindowsPath(file.name).parent.name


def _results_of_one_judge(files: Sequence[InputFile], reading: Reading) -> dict[str, InputFile]:
    """Each judge cut the same reviews into candidates of its own, so two would count everything twice."""
    results = [file for file in files if _result_kind(file)]
    first, *others = sorted({_judge(file) for file in results}) or [""]
    if others:
        reading.notes.append(
            tr(
                "Read the results of {first}, and not those of {others}. "
                "For another judge, give golden_comments and that judge's folder.",
                first=first,
                others=either(others),
            )
        )
    chosen: dict[str, InputFile] = {}
    for file in results:
        if _judge(file) == first and chosen.setdefault(str(_result_kind(file)), file) != file:
            raise refusal(file.name, tr("is given twice. Give the results of one judge"))
    if chosen and "candidates" not in chosen:
        raise refusal(results[0].name, tr("needs the same judge's candidates.json, which holds the comments"))
    return chosen


def _by_tool(file: InputFile | None, kind: type, reading: Reading) -> ByTool:
    if file is None:
        return {}
    with expecting(file.name, tr(WHAT)):
        prs = at(read_document(file, reading.encoding), "", dict)
        return {(url, tool): at(v, "", kind) for url in prs for tool, v in at(prs[url], "", dict).items()}


def _reviews(results: dict[str, InputFile], golden: Golden, reading: Reading) -> Iterator[Part]:
    file, judged = results["candidates"], results.get("evaluations")
    candidates, evaluations = _by_tool(file, list, reading), _by_tool(judged, dict, reading)
    comments: list[Row] = []
    for (url, tool), items in candidates.items():
        if url not in golden:
            reading.left_out[mark("comments on PRs without golden comments")] += len(items)
            continue
        with expecting((judged or file).name, tr(WHAT)):
            matches = _matches(evaluations.get((url, tool)), golden[url])
        with expecting(file.name, tr(WHAT)):
            for number, item in enumerate(items, 1):
                text = at(item, "text", str)
                place = {"file_path": item.get("path"), "line_range": item.get("line")}
                row = {"pr_id": pr_id_of(url), "reviewer": tool, "local_id": number, "original_comment": text}
                comments.append(
                    row | place | ({} if matches is None else {"martian_matches": matches.get(text, [])})
                )
    yield Part("comments", file.name, enumerate(comments, 1))

    # A tool that found nothing has no candidates, so only being skipped says that it did not review.
    runs = (
        {
            "reviewer": tool,
            "pr_ids": [
                pr_id_of(url) for url in golden if not evaluations.get((url, tool), {}).get("skipped")
            ],
            **stated(credit=CREDIT, martian_judge=_judge(file)),
        }
        for tool in sorted({tool for _, tool in [*candidates, *evaluations]})
    )
    yield Part("runs", file.name, enumerate(runs, 1))
    if judged:
        reading.notes.append(
            tr("Its verdicts are model-labelled. They are kept as martian_matches, and are not labels.")
        )


def _matches(evaluation: Row | None, ids: dict[str, str]) -> dict[str, list[str]] | None:
    """The defects that the judge says each candidate found."""
    if not evaluation or evaluation.get("skipped"):
        return None
    matches: dict[str, list[str]] = {}
    for hit in at(evaluation, "true_positives", list):
        if defect_id := ids.get(at(hit, "golden_comment", str)):
            matches.setdefault(at(hit, "matched_candidate", str), []).append(defect_id)
    return matches
