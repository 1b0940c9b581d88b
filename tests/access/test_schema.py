"""Schemathesis against the OpenAPI schema: whatever is sent, no endpoint fails, and each answers as stated.

REVIEWBENCH_TEST_EXAMPLES=200 makes a longer run, with another seed each time.
"""

import json
import os
from contextlib import suppress
from urllib.parse import urlencode

import hypothesis
import pytest
import schemathesis
from django.db import transaction
from django.test import Client
from drf_spectacular.generators import SchemaGenerator
from hypothesis import strategies

from tests.access.urls import URLS, routes
from tests.access.world import World

EXAMPLES = int(os.environ.get("REVIEWBENCH_TEST_EXAMPLES", 0))
SETTINGS = hypothesis.settings(
    max_examples=EXAMPLES or 4,
    derandomize=not EXAMPLES,
    database=None,
    deadline=20_000,  # a hang
    phases=[hypothesis.Phase.generate],
    suppress_health_check=list(hypothesis.HealthCheck),
    report_multiple_bugs=False,
)


def operations():
    """Each operation of the schema, with the name of its URL."""
    generator = SchemaGenerator()
    document = json.loads(json.dumps(generator.get_schema(public=True), default=str))
    schema = schemathesis.openapi.from_dict(document)
    names = {view: name for name, view, _ in routes()}
    for path, _, method, view in generator.endpoints:
        path = path.replace("{pk}", "{id}")
        if path in document["paths"]:
            yield names[view], schema[path][method]


def send(client, path, case):
    """The path's ids are real ones, since made-up ones would only ever meet a 404."""
    path += "?" + urlencode(case.query or {}, doseq=True, errors="surrogatepass")
    body = b""
    with suppress(TypeError):  # there is none, or it is no JSON
        body = json.dumps(case.body).encode()
    with transaction.atomic():
        response = client.generic(case.method, path, body, "application/json")
        content = response.getvalue()
        transaction.set_rollback(True)
    return response, content


def check(world, name, operation):
    who = min(URLS[name].calls[operation.method].allowed - {"stranger", "outsider"}, key="lead".__ne__)
    client = Client(headers={"Authorization": f"Token {world.person(who).token}"})
    path = world.path(who, name)
    takes_input = len(operation.query) or len(operation.body)
    modes = list(schemathesis.GenerationMode) if takes_input else [schemathesis.GenerationMode.POSITIVE]

    @hypothesis.settings(SETTINGS, max_examples=SETTINGS.max_examples if takes_input else 1)
    @hypothesis.given(strategies.one_of(operation.as_strategy(generation_mode=mode) for mode in modes))
    def holds(case):
        response, content = send(client, path, case)
        assert response.status_code < 500
        if response.status_code < 300 and content and response["Content-Type"] == "application/json":
            headers = {"content-type": ["application/json"]}
            request = None
            answer = schemathesis.Response(response.status_code, headers, content, request, 0, True)
            operation.validate_response(answer)

    holds()


def test_no_input_breaks_an_endpoint(db, settings):
    settings.SERVICES = []
    world, failures, checked = World(), {}, 0
    for name, operation in operations():
        checked += 1
        try:
            check(world, name, operation)
        except (Exception, BaseExceptionGroup) as error:  # noqa: BLE001
            failures[operation.label] = f"{error!r:.600} {getattr(error, '__notes__', '')!s:.500}"
    assert checked == sum(len(url.calls) for name, url in URLS.items() if name.startswith("api-")) - 1
    if failures:
        pytest.fail("\n".join(f"{label}: {what}" for label, what in failures.items()), pytrace=False)
