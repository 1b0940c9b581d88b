from django.urls import path

from annotation.corpus.redaction import api, pages

ROOT = "api/projects/<slug:slug>/redaction/"

urlpatterns = [
    path("p/<slug:slug>/redaction/", pages.redaction, name="redaction"),
    path(ROOT, api.Settings.as_view(), name="api-redaction"),
    path(f"{ROOT}rules/", api.Rules.as_view(), name="api-redaction-rules"),
    path(f"{ROOT}rules/<int:pk>/", api.OneRule.as_view(), name="api-redaction-rule"),
    path(f"{ROOT}preview/", api.Preview.as_view(), name="api-redaction-preview"),
    path(f"{ROOT}apply/", api.Apply.as_view(), name="api-redaction-apply"),
]
