from datetime import timedelta

from django.utils import timezone

from annotation.projects.db.prepared import prepared, prepared_update
from annotation.projects.models import Event, User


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


def test_a_prepared_update_changes_the_rows_that_match_and_no_others(team):
    @prepared_update
    def rename(name, seen, new_name, now):
        return User.objects.filter(username=name, last_login=seen), {"username": new_name, "last_login": now}

    name, now = team.first.user.username, timezone.now()
    assert rename(name, now, "too early", now) == 0
    assert rename(name, None, "100% ' --", now) == 1
    assert list(User.objects.filter(last_login=now).values_list("username", flat=True)) == ["100% ' --"]
    assert rename("100% ' --", now, name, None) == 1
    assert User.objects.get(pk=team.first.user.pk).last_login is None
