from django.urls import include, path

from evaluation.reports.api import figures, files, lists
from evaluation.reports.estimates.api import Estimates, Matcher, UncertainBatches
from evaluation.reports.estimates.pages import estimates
from evaluation.reports.pages import download, views

pages = [
    path("", views.leaderboard, name="leaderboard"),
    path("reviewer/", views.reviewer, name="report-reviewer"),
    path("compare/", views.compare, name="report-compare"),
    path("comments/", views.behind, {"kind": "comments"}, name="report-comments"),
    path("defects/", views.behind, {"kind": "defects"}, name="report-defects"),
    path("pull-requests/", views.behind, {"kind": "prs"}, name="report-prs"),
    path("estimates/", estimates, name="estimates"),
    path("files/<int:pk>/", download.file_page, name="report-file"),
]
api = [
    path("", figures.LeaderboardView.as_view(), name="api-leaderboard"),
    path("overview/", figures.Overview.as_view(), name="api-report-overview"),
    path("in-progress/", figures.InProgress.as_view(), name="api-in-progress"),
    path("estimates/", Estimates.as_view(), name="api-estimates"),
    path("estimates/matcher/", Matcher.as_view(), name="api-matcher"),
    path("estimates/batches/", UncertainBatches.as_view(), name="api-uncertain-batches"),
    path("reviewer/", figures.Reviewer.as_view(), name="api-report-reviewer"),
    path("compare/", figures.Compare.as_view(), name="api-report-compare"),
    path("comments/", lists.Comments.as_view(), name="api-report-comments"),
    path("defects/", lists.Defects.as_view(), name="api-report-defects"),
    path("pull-requests/", lists.Prs.as_view(), name="api-report-prs"),
    path("files/", files.Files.as_view(), name="api-report-files"),
    path("files/<int:pk>/", files.OneFile.as_view(), name="api-report-file"),
    path("files/<int:pk>/download/", files.Download.as_view(), name="api-report-download"),
]
urlpatterns = [
    path("p/<slug:slug>/leaderboard/", include(pages)),
    path("api/projects/<slug:slug>/leaderboard/", include(api)),
]
