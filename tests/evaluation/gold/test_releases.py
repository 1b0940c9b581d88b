from evaluation.gold.freezing import create_release
from evaluation.gold.releases import release_dataset, release_settings
from evaluation.scoring import score
from tests.cast import Team


def test_a_releases_records_give_the_leaderboard_that_it_froze(db):
    team = Team.of_the_demo()
    release = create_release(project=team.project, name="first", by=None)
    assert release.figures == team.leaderboard()
    assert release.figures == score(release_dataset(release), release_settings(release)).report
