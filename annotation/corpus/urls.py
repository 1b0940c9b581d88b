from django.urls import include, path

from annotation.corpus import api, pages

urlpatterns = [
    path("", include("annotation.corpus.redaction.urls")),
    path("p/<slug:slug>/data/", pages.data, name="data"),
    path("p/<slug:slug>/imports/<int:pk>/", pages.import_job, name="import"),
    path("api/projects/<slug:slug>/imports/", api.Imports.as_view(), name="api-imports"),
    path("api/projects/<slug:slug>/runs/", api.Runs.as_view(), name="api-runs"),
    path("api/projects/<slug:slug>/runs/<int:pk>/", api.OneRun.as_view(), name="api-run"),
    path(
        "api/projects/<slug:slug>/runs/<int:pk>/labels/", api.ImportedLabels.as_view(), name="api-run-labels"
    ),
]
