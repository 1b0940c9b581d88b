"""`reviewbench evaluate`: score files, with no database or server."""

import sys
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import click
lazy from msgspec.structs import asdict

from annotation.language import ENGLISH, LANGUAGES, mark, speaking, tr
from annotation.vocabulary import SEVERITIES, SEVERITY_ALIASES
from reviewbench.cli.inputs import input_files, input_options, reading_options, say_notes, settings_beside
from reviewbench.cli.judging import check_judge_options, judge_options, score_with_model
from reviewbench.cli.reporting import check_filters, file_options, prints_a_file, read_release, write_files
lazy from annotation.corpus.formats import read_dataset, resolve_paths
lazy from annotation.corpus.git import Clone
lazy from annotation.corpus.git.revisions import compare_for_scoring, take_diffs
lazy from annotation.corpus.records import BadInput, Dataset
lazy from annotation.corpus.redaction.masking.clashes import refuse_raw_beside_masked
lazy from evaluation.scoring import (
    Gate,
    GateError,
    Settings,
    StepError,
    check_gates,
    match_by_location,
    score,
)
lazy from evaluation.scoring.loading import load_settings, load_step
lazy from evaluation.scoring.report import as_json
lazy from evaluation.scoring.report.terminal import as_table, printable

GATE_FAILED, BAD_INPUT = 1, 2
PASSED, FAILED = mark("Passed: {run}: {gate} ({detail})"), mark("FAILED: {run}: {gate} ({detail})")
STEP = "MODULE:FUNCTION"
CLONES: dict[str, Any] = {"type": click.Path(path_type=Path), "multiple": True, "metavar": "DIR"}


@click.command()
@input_options
@click.option("--json", "json_output", is_flag=True, help="Print every figure as JSON.")
@file_options
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default=ENGLISH,
    help="Of the table, HTML and Markdown. JSON and CSV are the same in any.",
)
@click.option("--settings", "settings_file", type=click.Path(path_type=Path), help="Settings as JSON.")
@click.option("--high-risk", multiple=True, metavar="PATTERN", help="Replaces the default patterns.")
@click.option(
    "--min-severity",
    type=click.Choice([*SEVERITIES, *SEVERITY_ALIASES], case_sensitive=False),
    help="Milder defects do not count.",
)
@click.option("--minutes-gained", type=float, help="What one hit saves, for CER.")
@click.option("--minutes-read", type=float, help="What one comment costs, for CER.")
@click.option("--common-prs", is_flag=True, help="Score only the PRs that every run reviewed.")
@click.option("--repository", metavar="NAME", help="Score only this repository's PRs.")
@click.option("--category", metavar="NAME", type=str.lower, help="Count only this category's defects.")
@click.option("--release", metavar="SLUG/NAME", help="Score on this release, from the site's database.")
@click.option("--repo", **CLONES, help="The runs reviewed this checkout's HEAD, not the pinned commits.")
@click.option("--clone", **CLONES, help="Where to look up only the commits that the runs name.")
@click.option(
    "--matcher",
    type=click.Choice(["text", "location", "llm"]),
    help="How unlabelled comments meet defects. The default is text.",
)
@judge_options
@click.option("--require", multiple=True, metavar="EXPR", help="A gate, such as 'cer>=1'.")
@click.option("--baseline", metavar="RUN", help="Fail on a drop in F1 from this run that is more than noise.")
@click.option("--run", metavar="RUN", help="Apply the gates to this run only.")
@click.option("--classify", metavar=STEP, help="Your own step to label comments.")
@click.option("--normalise", metavar=STEP, help="Your own step to tie comments to defects.")
@click.option("--measure", metavar=STEP, help="Your own figures.")
@click.option("--report", metavar=STEP, help="Your own output.")
def evaluate(**options: Any) -> None:
    """Score the reviewers in COMMENTS: files of comments, or a folder that `export` wrote.

    With --prs, only those PRs are scored; without, all that any input names.
    Exits with 0 when all is well, 1 when a gate fails and 2 on bad input.
    """
    for one, other, flag in (
        ("matcher", "classify", "--matcher"),
        ("json_output", "report", "--json"),
        ("repo", "clone", "--repo"),
    ):
        if options[one] and options[other]:
            raise click.UsageError(f"Give {flag} or --{other}, not both.")
    check_judge_options(options)
    if prints_a_file(options) + bool(options["json_output"] or options["report"]) > 1:
        raise click.UsageError("Only one report can go to standard output.")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit a legacy code page
    try:
        with speaking(options["language"]):
            passed = _evaluate(options)
    except (BadInput, GateError, StepError) as error:
        for problem in error.problems if isinstance(error, BadInput) else [error]:
            _say(f"Error: {problem}")
        raise SystemExit(BAD_INPUT) from None
    if not passed:
        raise SystemExit(GATE_FAILED)


def _evaluate(options: dict[str, Any]) -> bool:
    gates = [Gate.parse(text) for text in options["require"]]
    steps: dict[str, Any] = {
        step: load_step(options[step]) for step in ("classify", "normalise", "measure") if options[step]
    }
    if options["matcher"] == "location":
        steps["classify"] = match_by_location
    render = load_step(options["report"]) if options["report"] else None
    dataset = _dataset(options)
    frozen = read_release(options["release"], into=dataset) if options["release"] else None
    clones = [Clone(folder) for folder in options["repo"] or options["clone"]]
    take_diffs(dataset, clones)
    resolve_paths(dataset)
    say_notes(dataset.notes)
    refuse_raw_beside_masked(dataset, reads_a_clone=bool(clones))
    if clones:
        compare_for_scoring(dataset, clones, at_head=bool(options["repo"]))
    filters = {name: options[name] for name in ("repository", "category", "common_prs")}
    scoring = partial(score, dataset, _settings(options, frozen), **filters, **steps)
    result = score_with_model(scoring, options) if options["matcher"] == "llm" else scoring()
    if not result.report["runs"]:
        raise click.UsageError("There is no run to score: give a file of comments, or --runs.")
    check_filters(result)
    if unchecked := {each["pr_id"] for each in result.report["drift_unchecked"]}:
        _say(
            f"Warning: drift was not checked on {len(unchecked):,} of the PRs, such as {min(unchecked)},"
            " where a run reviewed another commit. That takes the PR's head_sha, and --repo or --clone."
        )
    if not result.report["prs"]:
        raise click.UsageError("There is no PR to score on.")
    outcomes = check_gates(result.report, gates, run=options["run"], baseline=options["baseline"])
    write_files(options, result, outcomes)
    if not prints_a_file(options):
        click.echo((render or (as_json if options["json_output"] else as_table))(result))
    for outcome in outcomes:
        _say(tr(PASSED if outcome.passed else FAILED, **outcome._asdict()))
    return all(outcome.passed for outcome in outcomes)


def _dataset(options: dict[str, Any]) -> Dataset:
    files = input_files(options)
    # An empty file is a reviewer that said nothing. Dropping it would let it pass every gate.
    dataset = read_dataset(**files, **reading_options(options), empty_is_a_run=True)
    if files["prs"] and not dataset.prs:
        raise click.UsageError("There is no PR to score on: the file of PRs is empty.")
    if files["prs"] and options["pr"] in {c.pr_id for c in dataset.comments} - {
        pr.pr_id for pr in dataset.prs
    }:
        raise click.UsageError(f"--pr {options['pr']!r} is not among the PRs to score on.")
    return dataset


def _settings(options: dict[str, Any], frozen: Settings | None) -> Settings:
    path = options["settings_file"]
    if path is None and frozen is None and (path := settings_beside(options)):
        _say(f"Using the settings in {path}")
    flags = {
        "high_risk": options["high_risk"] or None,
        "min_severity": SEVERITY_ALIASES.get(options["min_severity"], options["min_severity"]),
        "minutes_gained": options["minutes_gained"],
        "minutes_gained_by_size": None if options["minutes_gained"] is None else {},
        "minutes_read": options["minutes_read"],
    }
    stored = asdict(load_settings(path) if path else frozen or Settings())
    try:
        return Settings(**stored | {name: value for name, value in flags.items() if value is not None})
    except ValueError as error:
        raise click.UsageError(str(error)) from None


def _say(message: str) -> None:
    click.echo(printable(message), err=True)
