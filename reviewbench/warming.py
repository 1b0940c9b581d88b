"""What a first request would wait for. Done before the server forks, it is done once and shared."""

from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.template import engines
from django.urls import reverse
from django.utils import translation
from rest_framework.settings import api_settings

from annotation.corpus.display.highlight import lexer_for_path
from annotation.corpus.display.markdown import render_markdown
from evaluation.scoring.report import html
from reviewbench.celery import app

# Any other language's lexer is compiled when its first diff is shown.
USUAL_FILES = ("a.py", "a.js", "a.ts", "a.go", "a.java")


def warm() -> None:
    for code, _ in settings.LANGUAGES:
        with translation.override(code):
            reverse("home")  # Django compiles the URL patterns once for each language
    [engine] = engines.all()
    for folder in map(Path, engine.dirs):
        for template in folder.rglob("*.html"):
            engine.get_template(template.relative_to(folder).as_posix())
    reports = html._environment()
    for name in reports.list_templates():
        reports.get_template(name)
    for name in settings.REST_FRAMEWORK:
        getattr(api_settings, name)
    for name in USUAL_FILES:
        lexer_for_path(name)
    render_markdown("A *first* `comment`")
    if settings.REDIS_URL:
        import_module("kombu.transport.redis")
        app.amqp.router  # noqa: B018
