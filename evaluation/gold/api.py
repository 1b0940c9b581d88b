from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from annotation.projects.api.base import Form, ProjectView
from evaluation.gold.export import project_files, stream_zip


class ExportSerializer(Form):
    gold = serializers.BooleanField(default=False, help_text="Only the gold set.")


class Export(ProjectView):
    @extend_schema(parameters=[ExportSerializer], responses={(200, "application/zip"): bytes})
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        """The project's records as JSON Lines. Only gold labels are written."""
        gold = self.valid(ExportSerializer, data=request.query_params)["gold"]
        name = content_disposition_header(True, f"{slug}-gold.zip" if gold else f"{slug}.zip")
        content = stream_zip(project_files(self.project, gold=gold))
        return StreamingHttpResponse(
            content, content_type="application/zip", headers={"Content-Disposition": name}
        )
