from django.urls import path

from annotation.workflow.api import batches

urlpatterns = [
    path("projects/<slug:slug>/relabellings/", batches.Relabellings.as_view(), name="api-relabellings"),
]
