from typing import get_args

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.corpus import runs, uploads
from annotation.corpus.formats import FORMATS, MAX_FILE_BYTES, InputFile
from annotation.language import tr
from annotation.projects.api.base import Form, ProjectView
from annotation.projects.api.jobs import JobSerializer
from annotation.vocabulary import RunKind

KINDS_OF_FILE = ("comments", "prs", "defects", "runs")


def _files() -> serializers.ListField:
    return serializers.ListField(child=serializers.FileField(allow_empty_file=True), default=list)


class ImportSerializer(Form):
    comments = _files()
    prs = _files()
    defects = _files()
    runs = _files()
    reviewer = serializers.CharField(required=False, max_length=200)
    encoding = serializers.CharField(required=False, max_length=40)
    format = serializers.ChoiceField(list(FORMATS), required=False, help_text="Of the comments' files.")
    pr = serializers.CharField(
        required=False, max_length=200, help_text="For files that name no PR. `{name}` is each file's stem."
    )
    root = serializers.CharField(  # type: ignore[assignment]
        required=False, max_length=4096, help_text="The checkout's folder, to take off absolute paths."
    )
    relabel = serializers.BooleanField(default=False, help_text="Ignore the files' labels.")
    dry_run = serializers.BooleanField(
        default=False, help_text="Report what would happen, and store nothing."
    )


class Imports(ProjectView):
    serializer_class = ImportSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Upload files. The job's result has the counts, or every bad row."""
        if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_FILE_BYTES:
            return Response(
                {"detail": tr("An upload may hold {most} MB at most.", most=MAX_FILE_BYTES >> 20)}, status=413
            )
        options = self.valid()
        files = {kind: [InputFile(f.name, f.read()) for f in options.pop(kind)] for kind in KINDS_OF_FILE}
        if not any(files.values()):
            raise serializers.ValidationError({"comments": [tr("Choose at least one file.")]})
        job = uploads.queue_import(project=self.project, by=self.user, files=files, **options)
        return Response(JobSerializer(job).data, status=202)


class KindSerializer(Form):
    kind = serializers.ChoiceField(get_args(RunKind))


class RunSerializer(KindSerializer):
    id = serializers.IntegerField()
    reviewer = serializers.CharField()
    admitted = serializers.BooleanField()
    comments = serializers.IntegerField()
    unlabelled = serializers.IntegerField()
    queued = serializers.IntegerField()
    imported_labels = serializers.IntegerField()
    excluded = serializers.IntegerField()


class Runs(ProjectView):
    pagination_class = None

    @extend_schema(responses=RunSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(RunSerializer(runs.run_states(self.project), many=True).data)


class OneRun(ProjectView):
    serializer_class = KindSerializer

    def patch(self, request: Request, slug: str, pk: int) -> Response:
        data = self.valid()
        runs.change_kind(run=get_object_or_404(self.project.runs, pk=pk), by=self.user, **data)
        return Response(data)


class ImportedLabels(ProjectView):
    @extend_schema(responses={200: dict[str, int]})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Drop a run's imported labels, so that its comments can be queued."""
        run = get_object_or_404(self.project.runs, pk=pk)
        return Response({"dropped": runs.drop_imported_labels(run=run, by=self.user)})
