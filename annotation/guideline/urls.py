from django.urls import include, path

from annotation.guideline.api import precedents as precedents_api
from annotation.guideline.api import versions
from annotation.guideline.api.choosing import Matching
from annotation.guideline.pages import choosing, precedents, text

pages = [
    path("", text.guideline, name="guideline"),
    path("news/", text.news, name="guideline-news"),
    path("history/", text.history, name="guideline-history"),
    path("edit/", text.edit, name="guideline-edit"),
    path("preview/", text.preview, name="guideline-preview"),
    path("precedents/", precedents.precedent_list, name="precedents"),
    path("precedents/found/", precedents.found, name="precedents-found"),
    path("rulings/", precedents.ruling_list, name="standing-rulings"),
    path("label-again/", choosing.label_again, name="label-again"),
]
api = [
    path("guideline/", versions.Guideline.as_view(), name="api-guideline"),
    path("guideline/read/", versions.Read.as_view(), name="api-guideline-read"),
    path("guideline/merge/", versions.Merge.as_view(), name="api-guideline-merge"),
    path("guideline/versions/", versions.Versions.as_view(), name="api-guideline-versions"),
    path("guideline/versions/<int:number>/", versions.OneVersion.as_view(), name="api-guideline-version"),
    path("rulings/", precedents_api.Rulings.as_view(), name="api-standing-rulings"),
    path("precedents/", precedents_api.Precedents.as_view(), name="api-precedents"),
    path("precedents/<int:pk>/", precedents_api.OnePrecedent.as_view(), name="api-precedent"),
    path("relabellings/matching/", Matching.as_view(), name="api-matching-labels"),
]
urlpatterns = [
    path("p/<slug:slug>/guideline/", include(pages)),
    path("api/projects/<slug:slug>/", include(api)),
]
