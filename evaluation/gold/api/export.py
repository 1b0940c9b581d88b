from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from annotation.projects.api.base import Form, ProjectView
from evaluation.gold.export import Files, project_files, release_files, stream_zip


class ExportSerializer(Form):
    gold = serializers.BooleanField(default=False, help_text="Only the gold set.")


class Export(ProjectView):
    @extend_schema(parameters=[ExportSerializer], responses={(200, "application/zip"): bytes})
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        """The project's records as JSON Lines. Only gold labels are written."""
        gold = self.valid(ExportSerializer, data=request.query_params)["gold"]
        return _download(f"{slug}-gold" if gold else slug, project_files(self.project, gold=gold))


class ReleaseExport(ProjectView):
    @extend_schema(responses={(200, "application/zip"): bytes})
    def get(self, request: Request, slug: str, pk: int) -> StreamingHttpResponse:
        """Files on which `reviewbench evaluate` gives the release's figures."""
        release = get_object_or_404(self.project.releases, pk=pk)
        return _download(f"{slug}-{slugify(release.name.replace('.', '-')) or pk}", release_files(release))


def _download(name: str, files: Files) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.zip")}
    return StreamingHttpResponse(stream_zip(files), content_type="application/zip", headers=headers)
