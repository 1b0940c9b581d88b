from django.urls import include, path

urlpatterns = [
    path("", include("annotation.sources.forges.urls")),
    path("", include("annotation.sources.chat.urls")),
]
