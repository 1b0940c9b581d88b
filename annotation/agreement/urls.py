from django.urls import include, path

from annotation.agreement import api, pages

project_pages = [
    path("agreement/", pages.agreement, name="agreement"),
    path("agreement/differences/", pages.differences, name="differences"),
    path("cases/<int:pk>/", pages.case, name="case"),
    path("cases/<int:pk>/diff/", pages.case_diff, name="case-diff"),
    path("my-results/", pages.my_results, name="my-results"),
]
project_api = [
    path("agreement/", api.Agreement.as_view(), name="api-agreement"),
    path("agreement/differences/", api.Differences.as_view(), name="api-differences"),
    path("cases/<int:pk>/", api.OneCase.as_view(), name="api-case"),
    path("my-results/", api.MyResults.as_view(), name="api-my-results"),
    path("my-results/overruled/", api.Overruled.as_view(), name="api-overruled"),
]
urlpatterns = [
    path("api/projects/<slug:slug>/", include(project_api)),
    path("p/<slug:slug>/", include(project_pages)),
]
