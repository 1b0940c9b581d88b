"""Which runs and PRs make the gold set."""

from collections.abc import Iterable

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from annotation.corpus.models import UNLABELLED, Comment, PullRequest, Run
from annotation.language import mark
from annotation.projects.models import Event, Project
from annotation.projects.projects import figures_changed


def gold_runs(project: Project) -> QuerySet[Run]:
    """The admitted runs, and those that said nothing and so have nothing to wait for."""
    return project.runs.exclude(pk__in=[run.pk for run in project.runs.filter(admitted=False) if _spoke(run)])


def runs_in_progress(project: Project) -> QuerySet[Run]:
    return project.runs.exclude(pk__in=gold_runs(project)).order_by("reviewer")


def gold_pulls(project: Project) -> QuerySet[PullRequest]:
    """The PRs on which every comment of the admitted runs has its label.

    One that a later run brought along waits for that run, or the others would count as silent on it.
    """
    runs = list(project.runs.values_list("pk", "reviewer", "admitted"))
    if not (admitted := [pk for pk, _, is_in in runs if is_in]):
        return project.pulls.none()
    # Naming the project lets SQLite use the index of unlabelled comments.
    unfinished = Exists(project.comments.filter(UNLABELLED, pull=OuterRef("pk"), run__in=admitted))
    # Of a NOT EXISTS, PostgreSQL expects next to no PR to be left, and then joins them in quadratic time.
    pulls = project.pulls.filter(Case(When(unfinished, then=False), default=True))
    if waiting := [reviewer for _, reviewer, is_in in runs if not is_in]:
        reviewed = Exists(Comment.objects.filter(pull=OuterRef("pk"), run__in=admitted))
        return pulls.filter(~Q(introduced_by__in=waiting) | Q(reviewed))
    return pulls


def missing_labels(run: Run) -> QuerySet[Comment]:
    """What stands between a later run and the gold set. While that has no PR, every comment does."""
    unlabelled, pulls = _comments(run).filter(UNLABELLED), gold_pulls(run.project)
    return unlabelled.filter(pull__in=pulls) if pulls.exists() else unlabelled


def admit_first(project: Project, run_ids: Iterable[int]) -> bool:
    """The first runs to be queued or imported with labels found the gold set. Returns whether these are."""
    if project.runs.filter(admitted=True).exists():
        return False
    for run in project.runs.filter(pk__in=list(run_ids)):
        _admit(run)
    return True


def gold_changed(project: Project) -> None:
    """Call with the project locked, after any change to its labels, comments, PRs, runs or defects."""
    for run in project.runs.filter(admitted=False).order_by("id"):
        # Without a label of its own, a run would slip in whenever the gold set held none of its PRs,
        # and then keep those PRs out for everyone.
        if not missing_labels(run).exists() and _comments(run).exclude(label=None).exists():
            _admit(run)
    figures_changed(project)


def _comments(run: Run) -> QuerySet[Comment]:
    return Comment.objects.filter(project=run.project_id, run=run)


def _spoke(run: Run) -> bool:
    """Asked in two halves, because each has an index."""
    labelled = Comment.objects.filter(run=run, excluded=None).exclude(label=None)
    return _comments(run).filter(UNLABELLED).exists() or labelled.exists()


def _admit(run: Run) -> None:
    run.admitted = True
    run.save(update_fields=["admitted"])
    Event.objects.create(
        project_id=run.project_id, action=mark("admitted a run"), detail={"reviewer": run.reviewer}
    )
