from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.api.base import Form
from evaluation.reports import reading
from evaluation.reports.api.base import ReportView, Row, marked
from evaluation.reports.queries import TIMES, FilterSerializer, PairSerializer, ReviewerSerializer
from evaluation.scoring.report import answer
from evaluation.scoring.report.notes import scope_notes
from evaluation.scoring.report.pair_answer import pair_answer
from evaluation.scoring.report.pairs import side_by_side
from evaluation.scoring.report.pen import PLAIN
from evaluation.scoring.report.reach import reach
from evaluation.scoring.report.worth import sensitivity, worth

OBJECT = dict[str, Any]
ONCE_COMPUTED = {200: OBJECT, 202: OBJECT}


class LeaderboardView(ReportView):
    @extend_schema(parameters=[FilterSerializer], responses=OBJECT)
    def get(self, request: Request, slug: str) -> Response:
        """What `reviewbench evaluate --json` prints, with `"pending": true` while a newer one is computed."""
        board, _ = self.read(FilterSerializer)
        return Response(marked(board, board.report))


class Overview(ReportView):
    @extend_schema(parameters=[FilterSerializer], responses=ONCE_COMPUTED)
    def get(self, request: Request, slug: str) -> Response:
        """The leaderboard's answer in words, its revision, and the values that its filters can take."""
        board, _ = self.read(FilterSerializer)
        stored, report = board.stored, board.report
        return self.answer(
            board,
            lambda: {
                "answer": answer.answer(report, PLAIN)._asdict() if report["runs"] else None,
                "notes": scope_notes(report) if stored else [],
                "revision": stored and stored.revision,
                "computed_at": stored and stored.computed_at,
                "error": board.job.error or None if board.job else None,
                **board.choices,
            },
        )


class Reviewer(ReportView):
    @extend_schema(parameters=[ReviewerSerializer], responses=ONCE_COMPUTED)
    def get(self, request: Request, slug: str) -> Response:
        """One reviewer's figures, depth in the diff, worst noise, and CER under the given times."""
        board, query = self.read(ReviewerSerializer)
        return self.answer(board, lambda: _reviewer(board, board.run(query.get("reviewer")), query))


class Compare(ReportView):
    @extend_schema(parameters=[PairSerializer], responses=ONCE_COMPUTED)
    def get(self, request: Request, slug: str) -> Response:
        """Two reviewers: a's figures less b's with their paired intervals, and who found which defects."""
        board, query = self.read(PairSerializer, "defects")

        def body() -> Row:
            runs = board.pair(query.get("a"), query.get("b"))
            pair = side_by_side(board.report, board.table("defects"), *(run["name"] for run in runs))
            return pair | {
                "answer": pair_answer(pair, PLAIN)._asdict(),
                "reviewers": [_reviewer(board, run, query) for run in runs],
            }

        return self.answer(board, body)


def _reviewer(board: reading.Board, run: Row, query: Row) -> Row:
    profile, settings = board.profiles.get(run["name"], {}), board.report["settings"]
    return profile | {
        "answer": answer.reviewer_answer(board.report, run, PLAIN)._asdict(),
        "figures": run,
        "reach": reach(profile["depth"]) if profile else None,
        "worth": worth(run, settings, *map(query.get, TIMES)),
        "sensitivity": sensitivity(run, settings),
    }


class RunInProgressSerializer(Form):
    name = serializers.CharField()
    missing_labels = serializers.IntegerField(help_text="On the gold set's PRs.")


class InProgress(ReportView):
    pagination_class = None

    @extend_schema(responses=RunInProgressSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The runs that have yet to enter the leaderboard."""
        return Response(reading.in_progress(self.project))
