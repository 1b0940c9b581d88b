from django.apps import AppConfig
from django.utils import translation

from annotation import language


class ProjectsConfig(AppConfig):
    name = "annotation.projects"

    def ready(self) -> None:
        language.ambient = translation.get_language
