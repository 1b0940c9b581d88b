"""One question to a chat model, and either its whole answer or the reason that there is none."""

from dataclasses import dataclass
from typing import Any

import httpx
lazy import openai

from annotation.language import mark, tr
from annotation.sources.chat.completion import read_completion
from annotation.sources.services import Service, ServiceError

KIND = "model"  # of the project's connection
TIMEOUT = 600  # seconds: a reasoning model may think for minutes
RETRIES = 2  # by the official client, after a rate limit, a server error or a broken connection
SMALLEST_CONTEXT = 1000  # tokens
_OWN_HEADERS = ("host", "accept", "accept-encoding", "content-type", "content-length", "user-agent")
_KEPT_HEADERS = {*_OWN_HEADERS, "x-stainless-raw-response"}  # the client reads that one back
_ENDED_EARLY = {
    "length": mark("The answer was cut off at the model's limit."),
    "content_filter": mark("The answer was stopped by a filter."),
}


@dataclass(frozen=True)
class Usage:
    prompt_tokens: int = 0
    completion_tokens: int = 0


@dataclass(frozen=True)
class Reply:
    text: str
    usage: Usage


class NoAnswer(Exception):
    """This question failed, and others may not. A `ServiceError` says that all of them would."""

    def __init__(self, cause: str, usage: Usage | None = None) -> None:
        super().__init__(cause)
        self.usage = usage or Usage()


class Unavailable(NoAnswer):
    """The endpoint is at fault, not the question."""


class Chat:
    """May be shared by threads. `temperature` becomes None once the model has refused it."""

    def __init__(self, service: Service, model: str, temperature: float | None) -> None:
        self.service, self.model, self.temperature = service, model, temperature
        http: Any = service.client(timeout=TIMEOUT)
        http.event_hooks["request"].append(self._own_headers_only)
        self._client = openai.OpenAI(
            base_url=service.base_url, api_key="-", http_client=http, max_retries=RETRIES
        )

    def close(self) -> None:
        self._client.close()

    def ask(self, instructions: str, material: str, **options: Any) -> Reply:
        """`options` are further parameters of the request, such as `response_format`."""
        temperature = self.temperature
        request: dict[str, Any] = options if temperature is None else {**options, "temperature": temperature}
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self.model,
                messages=[{"role": "system", "content": instructions}, {"role": "user", "content": material}],
                **request,
            )
        except openai.APIStatusError as error:
            if temperature is not None and _refuses_temperature(error):
                self.temperature = None
                return self.ask(instructions, material, **options)
            raise self._refusal(error) from None
        except openai.APIConnectionError as error:
            if isinstance(error.__cause__, ServiceError):
                raise error.__cause__ from None
            raise Unavailable(
                tr("The endpoint did not answer: {cause}", cause=self._quoted(error.__cause__ or error))
            ) from None
        return self._reply(response.http_response.content, words=len(material.split()))

    def _own_headers_only(self, request: httpx.Request) -> None:
        """The official client adds the server's OPENAI_* variables, which are not this endpoint's to see."""
        for name in set(request.headers.keys()) - _KEPT_HEADERS:
            del request.headers[name]
        if self.service.secret:
            request.headers["Authorization"] = f"Bearer {self.service.secret}"

    def _refusal(self, error: openai.APIStatusError) -> Exception:
        body = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        status = error.status_code
        said = f"HTTP {status}: {self._quoted(body)}"
        if status == 402 or "insufficient_quota" in (error.type, error.code):
            return ServiceError(tr("The account has no credit or quota left ({said}).", said=said))
        if status == 401:
            return ServiceError(tr("The endpoint refused the key ({said}).", said=said))
        if status == 404:
            return ServiceError(
                tr("The endpoint knows no such model, or its URL is wrong ({said}).", said=said)
            )
        return NoAnswer(said) if status in (400, 413, 422) else Unavailable(said)

    def _reply(self, body: bytes, words: int) -> Reply:
        if not (completion := read_completion(body)):
            raise Unavailable(
                tr(
                    "The answer is no chat completion: {body}",
                    body=self._quoted(body.decode(errors="replace")),
                )
            )
        choice, used = completion.choices[0], completion.usage
        usage = Usage(used.prompt_tokens or 0, used.completion_tokens or 0) if used else Usage()
        text = self.service.masked(choice.message.content or "")
        if choice.message.refusal:
            raise NoAnswer(
                tr("The model refused: {refusal}", refusal=self._quoted(choice.message.refusal)), usage
            )
        if ended := _ENDED_EARLY.get(choice.finish_reason or ""):
            raise NoAnswer(tr(ended), usage)
        # Some servers silently cut a long input to the model's context. No word takes less than a token.
        if SMALLEST_CONTEXT <= usage.prompt_tokens < words:
            cause = tr(
                "The endpoint cut the input short: it read {tokens:,} tokens of {words:,} words. "
                "Raise its context size.",
                tokens=usage.prompt_tokens,
                words=words,
            )
            raise NoAnswer(cause, usage)
        if not text.rpartition("</think>")[2].strip():
            raise NoAnswer(tr("The answer is empty."), usage)
        return Reply(text, usage)

    def _quoted(self, said: object) -> str:
        text = " ".join(self.service.masked(str(said)).replace("\0", " ").split())
        return text[:300].encode(errors="replace").decode()


def _refuses_temperature(error: openai.APIStatusError) -> bool:
    # Not every compatible server names the parameter in `param`.
    return error.status_code in (400, 422) and "temperature" in (error.param or error.message).lower()
