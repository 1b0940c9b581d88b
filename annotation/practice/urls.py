from django.urls import include, path

from annotation.practice import api, pages

project_pages = [
    path("practice/", pages.practice, name="practice"),
    path("practice/next/", pages.next_card, name="practice-next"),
    path("practice/<int:pk>/", pages.card, name="practice-card"),
    path("practice/<int:pk>/diff/", pages.diff, name="practice-diff"),
    path("people/practice/", pages.results, name="practice-results"),
]
project_api = [
    path("", api.Practice.as_view(), name="api-practice"),
    path("next/", api.Next.as_view(), name="api-practice-next"),
    path("exercises/<int:pk>/answer/", api.Answer.as_view(), name="api-practice-answer"),
    path("results/", api.Results.as_view(), name="api-practice-results"),
    path("waivers/<int:user_id>/", api.Waiver.as_view(), name="api-practice-waiver"),
]
urlpatterns = [
    path("api/projects/<slug:slug>/practice/", include(project_api)),
    path("p/<slug:slug>/", include(project_pages)),
]
