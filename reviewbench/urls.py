from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, InterfaceError, connection
from django.http import HttpRequest, JsonResponse
from django.urls import include, path
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularAPIView


@login_not_required
def health(request: HttpRequest) -> JsonResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except (DatabaseError, InterfaceError):
        return JsonResponse({"status": "the database does not answer"}, status=503)
    return JsonResponse({"status": "ok"})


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
    path("healthz", health, name="health"),
]

handler400 = "reviewbench.errors.bad_request"
handler403 = "reviewbench.errors.forbidden"
handler404 = "reviewbench.errors.not_found"
handler500 = "reviewbench.errors.server_error"
