from django.urls import include, path, register_converter

from annotation.workflow.api import batches, disputes, exclusions, history, tasks
from annotation.workflow.models import Queue
from annotation.workflow.pages import home, lead, work


class QueueConverter:
    regex = "|".join(Queue.values)

    def to_python(self, value: str) -> Queue:
        return Queue(value)

    def to_url(self, value: str) -> str:
        return str(value)


register_converter(QueueConverter, "queue")

pages = [
    path("", home.project, name="project"),
    path("work/<queue:queue>/", work.work, name="work"),
    path("work/<queue:queue>/next/", work.next_card, name="next-card"),
    path("work/<queue:queue>/recent/", work.recent, name="recent-answers"),
    path("tasks/<int:pk>/", work.card, name="card"),
    path("tasks/<int:pk>/diff/", work.diff, name="task-diff"),
    path("disputes/", work.disputes, name="disputes"),
    path("batches/", lead.batch_list, name="batches"),
    path("batches/<int:number>/", lead.batch, name="batch"),
    path("exclusions/", lead.exclusions, name="exclusions"),
    path("history/", lead.history_list, name="history"),
]
task_api = [
    path("answer/", tasks.TaskAnswer.as_view(), name="api-answer"),
    path("", tasks.OneTask.as_view(), name="api-task"),
    path("diff/", tasks.WholeDiff.as_view(), name="api-task-diff"),
    path("file/", tasks.WholeFile.as_view(), name="api-task-file"),
    path("lease/", tasks.Lease.as_view(), name="api-lease"),
    path("skip/", tasks.Skip.as_view(), name="api-skip"),
    path("question/", tasks.Question.as_view(), name="api-question"),
]
project_api = [
    path("queues/<queue:queue>/next/", tasks.Next.as_view(), name="api-next"),
    path("queues/<queue:queue>/", tasks.QueueState.as_view(), name="api-queue"),
    path("disputes/", disputes.Disputes.as_view(), name="api-disputes"),
    path("disputes/<int:pk>/", disputes.Dispute.as_view(), name="api-dispute"),
    path("disputes/<int:pk>/replies/", disputes.Replies.as_view(), name="api-replies"),
    path("disputes/<int:pk>/concession/", disputes.Concession.as_view(), name="api-concession"),
    path("batches/", batches.Batches.as_view(), name="api-batches"),
    path("batches/<int:number>/", batches.OneBatch.as_view(), name="api-batch"),
    path("batches/<int:number>/restart/", batches.Restart.as_view(), name="api-restart"),
    path("batches/<int:number>/open/", batches.OpenToEveryone.as_view(), name="api-open"),
    path("batches/<int:number>/cancel/", batches.Cancel.as_view(), name="api-cancel"),
    path("spot-checks/", batches.SpotChecks.as_view(), name="api-spot-checks"),
    path("leases/", batches.Leases.as_view(), name="api-leases"),
    path("leases/<int:user_id>/", batches.LeasesOfUser.as_view(), name="api-user-leases"),
    path("exclusions/", exclusions.Exclusions.as_view(), name="api-exclusions"),
    path("exclusions/<int:pk>/", exclusions.Exclusion.as_view(), name="api-exclusion"),
    path("flags/", exclusions.Flags.as_view(), name="api-flags"),
    path("flags/<int:pk>/", exclusions.OneFlag.as_view(), name="api-flag"),
    path("history/", history.History.as_view(), name="api-history"),
]
urlpatterns = [
    path("api/tasks/<int:pk>/", include(task_api)),
    path("api/projects/<slug:slug>/", include(project_api)),
    path("api/", include("annotation.workflow.api.urls")),
    path("p/<slug:slug>/", include(pages)),
    path("projects/", home.projects, name="projects"),
    path("", home.start, name="home"),
]
