from contextlib import AbstractContextManager
from typing import Any

from django.apps import AppConfig


class GoldConfig(AppConfig):
    name = "evaluation.gold"

    def ready(self) -> None:
        from annotation.workflow import hooks

        hooks.around_replacing.append(_replacing)


def _replacing(project: Any, pull_id: int) -> AbstractContextManager[object]:
    from evaluation.gold.edits.replacing import replacing  # it loads scoring, which most commands never need

    return replacing(project, pull_id)
