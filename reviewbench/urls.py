from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularAPIView

from reviewbench import status

urlpatterns = [
    path("", include("annotation.workflow.urls")),  # first, since it has the labelling cycle
    path("", include("annotation.projects.urls")),
    path("", include("annotation.corpus.urls")),
    path("", include("annotation.sources.urls")),
    path("", include("annotation.guideline.urls")),
    path("", include("annotation.agreement.urls")),
    path("", include("annotation.practice.urls")),
    path("", include("evaluation.gold.urls")),
    path("", include("evaluation.hindsight.urls")),
    path("", include("evaluation.reports.urls")),
    path("api/schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("language/", login_not_required(set_language), name="language"),
    path("healthz", status.health, name="health"),
    path("status/", status.page, name="status"),
]

handler400 = "reviewbench.errors.bad_request"
handler403 = "reviewbench.errors.forbidden"
handler404 = "reviewbench.errors.not_found"
handler500 = "reviewbench.errors.server_error"
