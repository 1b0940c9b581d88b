"""`evaluate --matcher llm`."""

import os
from collections.abc import Callable
from typing import Any

import click
lazy from django.conf import settings
lazy from django.core.exceptions import ValidationError
lazy from django.utils.crypto import salted_hmac

from reviewbench.cli.database import Refused
from reviewbench.cli.inputs import say_notes
lazy from annotation.corpus.redaction.masking.masker import Masker
lazy from annotation.sources.services import Service, ServiceError, clean_url
lazy from evaluation.reports.estimates.asking import ask
lazy from evaluation.scoring import Result
lazy from evaluation.scoring.matcher.judge import Judge
lazy from reviewbench.startup import configure

_OPTIONS = [
    click.option("--model", metavar="NAME", help="For --matcher llm: as the endpoint names it."),
    click.option("--url", metavar="URL", help="For --matcher llm: such as https://HOST/v1."),
    click.option("--only-uncertain", is_flag=True, help="Ask the model only what the text matcher doubts."),
]


def judge_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def check_judge_options(options: dict[str, Any]) -> None:
    if options["matcher"] == "llm" and not (options["model"] and options["url"]):
        raise click.UsageError(
            "--matcher llm needs --model and --url. The key is read from REVIEWBENCH_MODEL_KEY."
        )
    if options["matcher"] != "llm" and (options["model"] or options["url"] or options["only_uncertain"]):
        raise click.UsageError("--model, --url and --only-uncertain go with --matcher llm.")


def score_with_model(score: Callable[..., Result], options: dict[str, Any]) -> Result:
    """Verdicts are kept in the data folder, so the same comment is paid for once. No database is opened."""
    configure()
    (folder := settings.HOME / "verdicts").mkdir(exist_ok=True)
    answers: dict[str, str] = {}
    masker = Masker(salted_hmac("evaluate", "", algorithm="sha256").digest())
    judge = Judge(f"{options['model']} at {options['url']}", answers, options["only_uncertain"], masker.value)
    score(classify=judge)
    answers |= {key: (folder / key).read_text() for key in judge.unanswered if (folder / key).exists()}
    new = {key: question for key, question in judge.unanswered.items() if not answers.get(key)}
    say_notes([f"Asking the model about {len(new):,} comments; {len(answers):,} verdicts were kept."])
    try:
        service = Service(clean_url(options["url"]), os.environ.get("REVIEWBENCH_MODEL_KEY", "").strip())
        for key, verdict in ask(service, options["model"], new):
            if verdict:
                answers[key] = verdict
                (folder / key).write_text(verdict)
    except ValidationError as error:
        raise Refused(" ".join(error.messages)) from None
    except ServiceError as error:
        raise Refused(str(error)) from None
    if failed := len(new.keys() - answers.keys()):
        say_notes(
            [f"Warning: {failed:,} comments got no readable answer and stay unjudged. Run again to retry."]
        )
    return score(classify=judge)
