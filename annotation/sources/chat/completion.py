"""The part of a chat completion that is used. The official client does not check what a server sends."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct


class Message(Struct):
    content: str | None = None
    refusal: str | None = None


class Choice(Struct):
    message: Message
    finish_reason: str | None = None


class Tokens(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Completion(Struct):
    choices: Annotated[list[Choice], Meta(min_length=1)]
    usage: Tokens | None = None


def read_completion(body: bytes) -> Completion | None:
    try:
        return msgspec.json.decode(body, type=Completion)
    except msgspec.DecodeError, ValueError, RecursionError:
        return None
