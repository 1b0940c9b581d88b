from annotation.projects.models import Project


def lock(project: Project) -> None:
    """Make other changes to the project's corpus, gold set, people or settings wait for this transaction.

    Labelling goes on meanwhile. Whoever also locks a batch takes this lock first.
    """
    project.refresh_from_db(from_queryset=Project.objects.select_for_update(no_key=True))
