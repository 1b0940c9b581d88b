"""Putting a `Judge`'s open questions to a model. The site and `evaluate` both do it here."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import msgspec

from annotation.projects.db.bulk import chunks
from annotation.sources.chat.client import Chat, NoAnswer, Unavailable
from annotation.sources.services import Service, ServiceError
from evaluation.scoring.matcher.questions import INSTRUCTIONS, SCHEMA, read_verdict

PARALLEL = 4
MOST_OUTAGES = 8  # in a row, after which the endpoint is taken to be down
FORMAT = {"type": "json_schema", "json_schema": {"name": "verdict", "strict": True, "schema": SCHEMA}}


def ask(service: Service, model: str, questions: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each question's key and verdict, which is empty where there is none that can be read.

    Raises `ServiceError` when asking on is useless. A request starts only once the caller wants more.
    """
    outages = 0
    with closing(Chat(service, model, temperature=0)) as chat, ThreadPoolExecutor(PARALLEL) as pool:
        for keys in chunks(questions, PARALLEL):
            replies = [
                pool.submit(chat.ask, INSTRUCTIONS, questions[key], response_format=FORMAT) for key in keys
            ]
            for key, reply in zip(keys, replies, strict=True):
                try:
                    verdict, outages = read_verdict(reply.result().text, questions[key]), 0
                except NoAnswer as failure:
                    verdict, outages = None, outages + 1 if isinstance(failure, Unavailable) else 0
                    if outages >= MOST_OUTAGES:
                        raise ServiceError(str(failure)) from None
                yield key, msgspec.json.encode(verdict).decode() if verdict else ""
