from datetime import timedelta

from django.utils import timezone

from annotation.projects.db.prepared import prepared
from annotation.projects.models import Event


def build(project_id, action, since, newest_first):
    found = Event.objects.select_related("project").filter(project=project_id, at__gte=since)
    return (found if action is None else found.filter(action=action)).order_by(
        "-id" if newest_first else "id"
    )


def test_a_prepared_query_gives_what_the_plain_one_does(team):
    run, past, future = (
        prepared(build),
        timezone.now() - timedelta(days=1),
        timezone.now() + timedelta(days=1),
    )
    counts = []
    for arguments in [
        (team.project.pk, None, past, False),
        (team.project.pk, None, past, True),
        (team.project.pk, "set roles", past, True),
        (team.project.pk, "' OR 1=1 --", past, True),
        (team.project.pk, None, future, True),
        (team.project.pk + 1, None, past, True),
    ]:
        found = [(e.pk, e.at, e.detail, e.project.slug) for e in run(*arguments)]
        assert found == [(e.pk, e.at, e.detail, e.project.slug) for e in build(*arguments)]
        counts.append(len(found))
    assert counts == [6, 6, 5, 0, 0, 0]
    assert run(10**30, None, past, True) == []
