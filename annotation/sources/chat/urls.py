from django.urls import path

from annotation.sources.chat import api, pages

urlpatterns = [
    path("p/<slug:slug>/model/", pages.model, name="model"),
    path("p/<slug:slug>/model-runs/<int:pk>/", pages.model_run, name="model-run"),
    path("api/projects/<slug:slug>/model/", api.ModelConnection.as_view(), name="api-model"),
    path("api/projects/<slug:slug>/model-runs/", api.ModelRuns.as_view(), name="api-model-runs"),
]
