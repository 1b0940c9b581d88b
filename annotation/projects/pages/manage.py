"""A person's own account, and a project's people."""

from typing import Any

from django.contrib.auth.views import PasswordChangeView
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.projects import accounts
from annotation.projects.access import project_page, signed_in
from annotation.projects.models import Membership, Role


class Account(PasswordChangeView):
    template_name = "accounts/account.html"
    success_url = "/account/?changed"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(tokens=signed_in(self.request).tokens.order_by("id"), **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        accounts.cancel_invitation(form.user)
        return super().form_valid(form)


@project_page(Role.LEAD)
def people(request: HttpRequest, member: Membership) -> HttpResponse:
    team = member.project.members.select_related("user").order_by("-active", "user__username")
    prefetch_related_objects([member.user], "memberships")
    rows = [
        (other, accounts.is_unused(other.user), accounts.may_invite(lead=member.user, user=other.user))
        for other in team.prefetch_related("user__memberships", "user__tokens")
    ]
    return render(request, "projects/people.html", {"rows": rows, "roles": Role.choices})
