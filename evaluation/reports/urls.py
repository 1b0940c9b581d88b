from django.urls import path

from evaluation.reports import api, pages

urlpatterns = [
    path("p/<slug:slug>/leaderboard/", pages.leaderboard_page, name="leaderboard"),
    path("api/projects/<slug:slug>/leaderboard/", api.LeaderboardView.as_view(), name="api-leaderboard"),
    path(
        "api/projects/<slug:slug>/leaderboard/in-progress/", api.InProgress.as_view(), name="api-in-progress"
    ),
]
