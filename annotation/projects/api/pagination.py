from typing import Any

from rest_framework.pagination import LimitOffsetPagination
from rest_framework.response import Response

from annotation.projects.api.links import public_link


class PublicLinks:
    """Put it before any of DRF's pagination classes."""

    request: Any

    def get_paginated_response(self, data: Any) -> Response:
        response: Response = super().get_paginated_response(data)  # type: ignore[misc]
        for name in ("next", "previous"):
            response.data[name] = response.data[name] and public_link(self.request, response.data[name])
        return response


class Pagination(PublicLinks, LimitOffsetPagination):
    default_limit = 100
    max_limit = 1000
