from django.urls import URLPattern, URLResolver, include, path

from evaluation.gold.api import edits, export, pulls, releases, verification
from evaluation.gold.pages import lists, pull
from evaluation.gold.pages import releases as release_pages

pages = [
    path("prs/", lists.pull_list, name="pulls"),
    path("prs/next/", lists.next_pull, name="next-pull"),
    path("prs/<int:pk>/", pull.pull, name="pull"),
    path("prs/<int:pk>/diff/", pull.diff, name="pull-diff"),
    path("verification/", lists.queue, name="verification"),
    path("verification/next/", lists.next_defect, name="next-defect"),
    path("releases/", release_pages.release_list, name="releases"),
    path("releases/<int:pk>/", release_pages.release, name="release"),
    path("releases/comparisons/<int:pk>/", release_pages.comparison, name="release-comparison"),
]
pull_api = [
    path("", pulls.OnePull.as_view(), name="api-pull"),
    path("diff/", pulls.PullDiff.as_view(), name="api-pull-diff"),
    path("confirmation/", edits.Confirmation.as_view(), name="api-confirmation"),
    path("merge/", edits.Merge.as_view(), name="api-merge"),
    path("split/", edits.Split.as_view(), name="api-split"),
    path("move/", edits.Move.as_view(), name="api-move"),
    path("defects/", edits.Defects.as_view(), name="api-pull-defects"),
    path("verification/", edits.Verification.as_view(), name="api-verify"),
    path("withdrawal/", edits.Withdrawal.as_view(), name="api-withdrawal"),
    path("reopening/", edits.Reopening.as_view(), name="api-reopening"),
    path("correction/", edits.Correction.as_view(), name="api-correction"),
    path("retirement/", edits.Retirement.as_view(), name="api-retirement"),
    path("reinstatement/", edits.Reinstatement.as_view(), name="api-reinstatement"),
]
project_api: list[URLPattern | URLResolver] = [
    path("export/", export.Export.as_view(), name="api-export"),
    path("prs/", pulls.Pulls.as_view(), name="api-pulls"),
    path("prs/<int:pk>/", include(pull_api)),
    path("verification/", verification.Shares.as_view(), name="api-verification"),
    path("verification/queue/", verification.Queue.as_view(), name="api-verification-queue"),
    path("verification/sample/", verification.Sample.as_view(), name="api-verification-sample"),
    path("releases/", releases.Releases.as_view(), name="api-releases"),
    path("releases/<int:pk>/", releases.OneRelease.as_view(), name="api-release"),
    path("releases/<int:pk>/export/", export.ReleaseExport.as_view(), name="api-release-export"),
    path("releases/comparisons/", releases.Comparisons.as_view(), name="api-release-comparisons"),
    path("releases/comparisons/<int:pk>/", releases.OneComparison.as_view(), name="api-release-comparison"),
]
urlpatterns = [
    path("api/projects/<slug:slug>/", include(project_api)),
    path("p/<slug:slug>/", include(pages)),
]
