"""Commands check their options with the API's serializers, so that each rule is written once."""

from collections.abc import Iterator
from typing import Any

import click

from reviewbench.cli.database import Refused


def checked(serializer: Any, options: dict[str, Any]) -> dict[str, Any]:
    """The valid values. A fault is named as the command spells its option."""
    form = serializer(data={name: value for name, value in options.items() if value is not None})
    if form.is_valid():
        return dict(form.validated_data)
    spelled = {
        each.name: each.opts[0] if isinstance(each, click.Option) else each.human_readable_name
        for each in click.get_current_context().command.params
    }
    faults = (
        f"{spelled.get(name, name)}: {message}"
        for name, detail in form.errors.items()
        for message in _messages(detail)
    )
    raise Refused("\n".join(faults))


def _messages(detail: Any) -> Iterator[str]:
    """Those of a list's items come by their index."""
    for item in detail.values() if isinstance(detail, dict) else detail:
        yield from [item] if isinstance(item, str) else _messages(item)
