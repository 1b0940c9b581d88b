from django.urls import path

from evaluation.gold import api

urlpatterns = [
    path("api/projects/<slug:slug>/export/", api.Export.as_view(), name="api-export"),
]
