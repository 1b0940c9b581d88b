from typing import Any

from django.core.exceptions import ValidationError as DjangoValidationError
from django.http import Http404
from rest_framework import exceptions, serializers, views
from rest_framework.response import Response

from annotation.language import tr
from annotation.projects.errors import Conflict


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """Turn what the project's functions raise into responses."""
    if isinstance(error, Conflict):
        return Response({"detail": str(error)}, status=409)
    if isinstance(error, DjangoValidationError):
        error = exceptions.ValidationError(serializers.as_serializer_error(error))
    elif isinstance(
        error, Http404 | OverflowError
    ):  # SQLite raises the second for an id that no row can have
        error = exceptions.NotFound()  # the same words, whatever was missing
    elif isinstance(error, RecursionError):
        error = exceptions.ParseError(tr("The JSON is nested too deeply."))
    return views.exception_handler(error, context)
