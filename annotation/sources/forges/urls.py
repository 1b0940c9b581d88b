from django.urls import path

from annotation.sources.forges import api, pages

urlpatterns = [
    path("p/<slug:slug>/forges/", pages.forges, name="forges"),
    path("p/<slug:slug>/forge-pulls/<int:pk>/", pages.pull_job, name="forge-pull"),
    path("api/projects/<slug:slug>/forges/<slug:forge>/", api.ForgeConnection.as_view(), name="api-forge"),
    path("api/projects/<slug:slug>/forge-pulls/", api.ForgePulls.as_view(), name="api-forge-pulls"),
]
