from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.language import tr
from annotation.projects.api.jobs import JobSerializer
from annotation.projects.errors import Conflict
from annotation.projects.models import Job
from evaluation.reports import files
from evaluation.reports.api.base import ReportView
from evaluation.reports.queries import FilterSerializer
from evaluation.reports.selection import Selection
from evaluation.scoring.report.files import FORMATS


class ReportFileSerializer(FilterSerializer):
    format = serializers.ChoiceField(list(FORMATS))


class Files(ReportView):
    serializer_class = ReportFileSerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Have a job write the report as a file. Poll `files/{id}/`, then get `files/{id}/download/`."""
        data = self.valid()
        job = files.request_file(
            project=self.project, selection=Selection.among(data), format=data["format"], by=self.user
        )
        return Response(JobSerializer(job).data, status=202)


class OneFile(ReportView):
    serializer_class = JobSerializer

    def get(self, request: Request, slug: str, pk: int) -> Response:
        """The file's job. Once it is done, `result` has the file's name, size and revision."""
        return Response(JobSerializer(get_object_or_404(files.file_jobs(self.project), pk=pk)).data)


class Download(ReportView):
    @extend_schema(responses={(200, "*/*"): bytes})
    def get(self, request: Request, slug: str, pk: int) -> HttpResponse:
        """409 until the file's job is done."""
        job = get_object_or_404(files.file_jobs(self.project), pk=pk)
        if job.state != Job.State.DONE:
            raise Conflict(job.error or tr("The file is still being written."))
        return HttpResponse(
            files.content_of(job),
            content_type=f"{FORMATS[job.params['format']].media_type}; charset=utf-8",
            headers={"Content-Disposition": content_disposition_header(True, job.result["name"])},
        )
