from collections.abc import Callable
from typing import Any

from rest_framework.response import Response

from annotation.projects.api.base import Form, ProjectView
from annotation.projects.models import Role
from evaluation.reports.reading import Board, latest
from evaluation.reports.selection import Selection

Row = dict[str, Any]


class ReportView(ProjectView):
    role = Role.VIEWER

    def read(self, serializer: type[Form], *tables: str) -> tuple[Board, Row]:
        """The leaderboard that the query string selects, and the checked query."""
        given = {name: value for name, value in self.request.query_params.items() if value}
        query = self.valid(serializer, data=given)
        return latest(self.project, Selection.among(query), *tables), query

    def answer(self, board: Board, body: Callable[[], Row]) -> Response:
        """202 with nothing but `pending` until there is a leaderboard to read."""
        if board.pending and not board.stored:
            return Response({"pending": True}, status=202)
        return Response(marked(board, body()))


def marked(board: Board, body: Row) -> Row:
    return body | {"pending": True} if board.pending else body
