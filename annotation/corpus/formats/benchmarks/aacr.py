"""AACR-Bench: comments of models and people, in one file for those judged valid and one for the rest."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from annotation.corpus.formats.benchmarks.pulls import pr_id_of
from annotation.corpus.formats.documents import at, converted, expecting, stated
from annotation.corpus.formats.files import InputFile, refusal
from annotation.corpus.formats.json_rows import read_document
from annotation.corpus.formats.reader import Part, Reading, Row
from annotation.language import mark, tr

CREDIT = mark("AACR-Bench (github.com/alibaba/aacr-bench, Apache-2.0), labelled by its 80+ engineers")
_VERDICTS = {"positive": "valid", "negative": "invalid"}
PEOPLE = "human"


def read_aacr(files: Sequence[InputFile], reading: Reading) -> Iterator[Part]:
    reviewers: dict[str, None] = {}
    for file in files:
        with expecting(file.name, tr("a file of AACR-Bench")):
            samples = at(read_document(file, reading.encoding), "", list)
            prs = [_pull_request(sample) for sample in samples]
            comments = [
                (pr["pr_id"], comment)
                for pr, sample in zip(prs, samples, strict=True)
                for comment in at(sample, "comments", list)
            ]
        rows = list(converted(enumerate(comments, 1), partial(_comment, _verdict(file))))
        reviewers |= {row["reviewer"]: None for _, row in rows if isinstance(row, dict)}
        yield Part("prs", file.name, enumerate(prs, 1))
        yield Part("comments", file.name, rows)
    runs = (
        {"reviewer": r, "kind": "human" if r == PEOPLE else "replay", "credit": CREDIT} for r in reviewers
    )
    yield Part("runs", files[0].name, enumerate(runs, 1))
    reading.notes.append(
        tr("From {credit}. Their verdicts are kept as aacr_verdict, and are not labels.", credit=tr(CREDIT))
    )


def _verdict(file: InputFile) -> str:
    verdicts = [verdict for word, verdict in _VERDICTS.items() if word in file.stem.lower()]
    if len(verdicts) != 1:
        message = tr(
            "holds no verdicts, since AACR-Bench puts them in the file's name: "
            "name it positive_samples.json or negative_samples.json, as published"
        )
        raise refusal(file.name, message)
    return verdicts[0]


def _pull_request(sample: Any) -> Row:
    url = at(sample, "githubPrUrl", str)
    return stated(
        pr_id=pr_id_of(url),
        url=url,
        base_sha=at(sample, "source_commit", str),
        head_sha=at(sample, "target_commit", str),
        language=at(sample, "project_main_language", str),
        aacr_category=at(sample, "category", str),
    )


def _comment(verdict: str, item: tuple[str, Any]) -> Row:
    pr_id, comment = item
    return stated(
        pr_id=pr_id,
        reviewer=at(comment, "source_model", str) or PEOPLE,
        original_comment=at(comment, "note", str),
        file_path=at(comment, "path", str),
        line_start=at(comment, "from_line", int),
        line_end=at(comment, "to_line", int),
        side=at(comment, "side", str),
        aacr_verdict=verdict,
        aacr_category=at(comment, "category", str),
        aacr_context=at(comment, "context", str),
    )
