from django.contrib.auth.views import LogoutView
from django.urls import path

from annotation.projects.api import jobs, members, projects, tokens
from annotation.projects.pages import manage, settings, signing_in

urlpatterns = [
    path("setup/", signing_in.setup, name="setup"),
    path("login/", signing_in.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("invitation/<slug:secret>/", signing_in.invitation, name="invitation"),
    path("account/", manage.Account.as_view(), name="account"),
    path("p/<slug:slug>/people/", manage.people, name="people"),
    path("p/<slug:slug>/settings/", settings.settings, name="settings"),
    path("api/tokens/", tokens.Tokens.as_view(), name="api-tokens"),
    path("api/tokens/<int:pk>/", tokens.Token.as_view(), name="api-token"),
    path("api/projects/", projects.Projects.as_view(), name="api-projects"),
    path("api/projects/<slug:slug>/", projects.Settings.as_view(), name="api-project"),
    path("api/projects/<slug:slug>/members/", members.Members.as_view(), name="api-members"),
    path("api/projects/<slug:slug>/members/<int:pk>/", members.Member.as_view(), name="api-member"),
    path(
        "api/projects/<slug:slug>/members/<int:pk>/invitation/",
        members.NewInvitation.as_view(),
        name="api-invitation",
    ),
    path("api/projects/<slug:slug>/jobs/", jobs.Jobs.as_view(), name="api-jobs"),
    path("api/projects/<slug:slug>/jobs/<int:pk>/", jobs.OneJob.as_view(), name="api-job"),
]
