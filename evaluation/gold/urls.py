from django.urls import path

from evaluation.gold import api
from evaluation.gold.pages import pull

urlpatterns = [
    path("p/<slug:slug>/prs/<int:pk>/", pull.pull, name="pull"),
    path("api/projects/<slug:slug>/export/", api.Export.as_view(), name="api-export"),
]
