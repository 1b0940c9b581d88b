from django.urls import path

from annotation.workflow.api import batches, todo

urlpatterns = [
    path("waiting/", todo.Waiting.as_view(), name="api-waiting"),
    path("projects/<slug:slug>/relabellings/", batches.Relabellings.as_view(), name="api-relabellings"),
]
