"""Requests to a forge, one at a time: paged, tried again, and patient with rate limits."""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any

import httpx

from annotation.corpus.formats.limits import MAX_DIFF
from annotation.language import tr
from annotation.sources.services import Service, ServiceError

ATTEMPTS = 4
LONGEST_LIMIT = 24 * 3600
TOO_LARGE = 413


class Refusal(ServiceError):
    """This request has failed, but others may not."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


@dataclass
class Calls:
    service: Service
    client: httpx.Client
    patience: float  # the longest wait for a rate limit, in seconds
    report: Callable[[str], None]

    def json(self, path: str, **params: Any) -> Any:
        return _parsed(path, self._get(path, params)[1])

    def content(self, path: str, accept: str, most: int = MAX_DIFF, **params: Any) -> bytes:
        return self._get(path, params, {"Accept": accept}, most)[1]

    def pages(self, path: str, **params: Any) -> Iterator[Any]:
        params["per_page"] = 100
        url, seen = str(httpx.URL(path, params=params)), set()
        while url:
            if url in seen:
                raise Refusal(tr("The pages of {path} go round in a circle.", path=path))
            seen.add(url)
            response, body = self._get(url)
            if not isinstance(items := _parsed(path, body), list):
                raise Refusal(tr("The answer to {path} is not a list.", path=path))
            yield from items
            # Behind a proxy, GitLab's links may name a host that only the proxy knows.
            if page := response.headers.get("x-next-page"):
                url = str(httpx.URL(path, params={**params, "page": page}))
            else:
                url = response.links.get("next", {}).get("url", "")

    def _get(
        self, url: str, params: Any = None, headers: Any = None, most: int = MAX_DIFF
    ) -> tuple[httpx.Response, bytes]:
        for attempt in count():
            last = attempt + 1 >= ATTEMPTS
            try:
                with self.client.stream("GET", url, params=params or None, headers=headers) as response:
                    body = _read(response, most)
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                if last:
                    cause = self.service.masked(str(error) or type(error).__name__)
                    raise ServiceError(
                        tr("{base_url} does not answer: {cause}", base_url=self.service.base_url, cause=cause)
                    ) from None
                time.sleep(2**attempt)
                continue
            if response.is_success:
                return response, body
            if (wait := _limited_for(response, body, attempt)) is not None:
                self._sit_out(wait, last)
            elif response.is_server_error and not last:
                time.sleep(2**attempt)
            else:
                break
        raise self._failure(response, body)

    def _sit_out(self, wait: float, last: bool) -> None:
        until = f"{datetime.now(UTC) + timedelta(seconds=wait):%H:%M} UTC"
        if last or wait > self.patience:
            message = tr("The rate limit is reached until about {until}.", until=until)
            if not self.service.secret:
                message = tr("{message} With a token the limit is far higher.", message=message)
            raise ServiceError(message)
        self.report(tr("Waiting for the rate limit, until {until}", until=until))
        time.sleep(wait)

    def _failure(self, response: httpx.Response, body: bytes) -> ServiceError:
        status, said = response.status_code, self.service.masked(_said(body))[:200]
        message = self.service.masked(
            tr("{path} answered {status}", path=response.url.path, status=status)
        ) + (said and f": {said}")
        if status == 401:
            return ServiceError(tr("The token is missing, wrong or expired ({message}).", message=message))
        return Refusal(message, status)


def _read(response: httpx.Response, most: int) -> bytes:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > most:
            raise Refusal(tr("An answer is larger than {most:,} bytes.", most=most), TOO_LARGE)
    return bytes(body)


def _parsed(path: str, body: bytes) -> Any:
    try:
        return json.loads(body)
    except ValueError, RecursionError:
        raise Refusal(
            tr("The answer to {path} is not JSON. Is the base URL that of the API?", path=path)
        ) from None


def _said(body: bytes) -> str:
    try:
        return "".join(filter(str.isprintable, str(json.loads(body)["message"])))
    except ValueError, LookupError, TypeError, RecursionError:
        return ""


def _limited_for(response: httpx.Response, body: bytes, attempt: int) -> float | None:
    """GitHub's secondary limit may come with quota left, and then only its words tell it from a refusal."""
    if response.status_code not in (403, 429):
        return None
    header = response.headers.get
    if (after := header("retry-after", "")).isdecimal():
        return min(float(after), LONGEST_LIMIT)
    for prefix in ("x-ratelimit", "ratelimit"):
        if header(f"{prefix}-remaining") == "0" and (reset := header(f"{prefix}-reset", "")).isdecimal():
            return min(max(float(reset) - time.time(), 0) + 1, LONGEST_LIMIT)
    return 60.0 * 2.0**attempt if response.status_code == 429 or b"rate limit" in body.lower() else None
