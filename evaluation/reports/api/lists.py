from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework.request import Request
from rest_framework.response import Response

from evaluation.reports.api.base import ReportView, Row
from evaluation.reports.api.figures import ONCE_COMPUTED
from evaluation.reports.listing import Listing
from evaluation.reports.queries import LISTS


class Behind(ReportView):
    kind: str

    def get(self, request: Request, slug: str) -> Response:
        board, query = self.read(LISTS[self.kind], self.kind)

        def body() -> Row:
            rows: Any = Listing(board, self.kind, query) if board.stored else []
            return dict(self.get_paginated_response(self.paginate_queryset(rows)).data)

        return self.answer(board, body)


def _documented(kind: str) -> Any:
    paging = [OpenApiParameter(name, int) for name in ("limit", "offset")]
    return extend_schema_view(get=extend_schema(parameters=[LISTS[kind], *paging], responses=ONCE_COMPUTED))


@_documented("comments")
class Comments(Behind):
    """The comments behind a figure, a page at a time. False ones come worst first."""

    kind = "comments"


@_documented("defects")
class Defects(Behind):
    """The defects behind a figure, severest first. With `reviewer`, those that it is charged with."""

    kind = "defects"


@_documented("prs")
class Prs(Behind):
    """The pull requests behind a figure. With `reviewer`, those that it reviewed."""

    kind = "prs"
