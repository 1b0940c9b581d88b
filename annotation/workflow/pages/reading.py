"""The diff beside a comment, for every page on which one is judged."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from annotation.corpus.diff_pane import diff_pane, files_using, left_out
from annotation.corpus.models import Comment
from annotation.corpus.pinned_files import may_have_files
from annotation.projects.pages.query import number, text


def pane(comment: Comment, *, position: int | None = None, start: int | None = None) -> dict[str, Any]:
    shown = diff_pane(comment.pull_id, comment, position=position, start=start)
    return shown | {"source": comment.pull_id if may_have_files(comment.pull) else None}


def diff_response(request: HttpRequest, comment: Comment) -> HttpResponse:
    """The pane of `file`. With `gaps`, what its diff leaves out, and those rows from `first` to `last`.

    With `names`, the files that use any of them.
    """
    if "names" in request.GET:
        return JsonResponse({"files": files_using(comment.pull_id, text(request, "names").split())})
    position = number(request, "file")
    if "gaps" in request.GET:
        wanted = number(request, "first") or 1, number(request, "last") or 0
        return JsonResponse(left_out(comment.pull, comment, position or 0, wanted))
    shown = pane(comment, position=position, start=number(request, "start"))
    return render(request, "corpus/diff_pane.html", {"pane": shown})
