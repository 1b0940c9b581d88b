from django.urls import include, path

from evaluation.hindsight import api, pages

_pages = [
    path("clone/", pages.clone, name="clone"),
    path("fixes/", pages.later_fixes, name="fixes"),
    path("second-look/", pages.second_looks, name="second-look"),
]
_api = [
    path("clones/", api.Clones.as_view(), name="api-clones"),
    path("clone-readings/", api.CloneReadings.as_view(), name="api-clone-readings"),
    path("drift/", api.RunDrift.as_view(), name="api-drift"),
    path("fix-searches/", api.FixSearches.as_view(), name="api-fix-searches"),
    path("fixes/", api.Fixes.as_view(), name="api-fixes"),
    path("fixes/<int:pk>/acceptance/", api.Acceptance.as_view(), name="api-fix-acceptance"),
    path("fixes/<int:pk>/dismissal/", api.Dismissal.as_view(), name="api-fix-dismissal"),
    path("second-looks/", api.SecondLooks.as_view(), name="api-second-looks"),
    path("second-looks/<int:pk>/", api.SecondLabel.as_view(), name="api-second-look"),
]
urlpatterns = [path("p/<slug:slug>/", include(_pages)), path("api/projects/<slug:slug>/", include(_api))]
