import re
from dataclasses import dataclass, field
from typing import Any

import httpx
from django.core.exceptions import ValidationError

from annotation.language import tr


class ServiceError(Exception):
    """A call failed. The message is for people, and holds no secret."""


@dataclass(frozen=True)
class Service:
    base_url: str
    secret: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        # The HTTP library would refuse such a header by quoting it.
        if not re.fullmatch(r"[!-~]*", self.secret):
            raise ValidationError({"secret": tr("A token or key has only ASCII characters, and no spaces.")})

    def client(self, **options: Any) -> httpx.Client:
        """A client that calls this origin alone, whatever a redirect or a `Link` header names.

        `options` are those of `httpx.Client`, such as the header that carries the secret.
        """
        options = {"timeout": 60, "follow_redirects": True, **options}
        return httpx.Client(base_url=self.base_url, event_hooks={"request": [self._stay_home]}, **options)

    def masked(self, text: str) -> str:
        """For whatever the service said: some quote the credential that they refuse."""
        return text.replace(self.secret, "[secret]") if self.secret else text

    def _stay_home(self, request: httpx.Request) -> None:
        home, there = httpx.URL(self.base_url), request.url
        if (there.scheme, there.netloc) != (home.scheme, home.netloc):
            elsewhere = f"{there.scheme}://{there.netloc.decode()}"
            message = tr(
                "{base_url} points to {elsewhere}, which was not called.",
                base_url=self.base_url,
                elsewhere=elsewhere,
            )
            raise ServiceError(self.masked(message))
