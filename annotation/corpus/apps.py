from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import pre_save


class CorpusConfig(AppConfig):
    name = "annotation.corpus"

    def ready(self) -> None:
        # Settings are saved a layer below, which cannot call redaction.
        pre_save.connect(_mask_settings, sender=apps.get_model("projects.Project"))


def _mask_settings(instance: Any, update_fields: frozenset[str] | None, **_: Any) -> None:
    from annotation.corpus.redaction.high_risk import mask_settings

    if update_fields and update_fields & {"guideline", "high_risk"}:
        mask_settings(instance)
