"""A person's own account, and a project's people and settings."""

from typing import Any

from django import forms
from django.contrib.auth.views import PasswordChangeView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.projects import members
from annotation.projects.access import project_page, signed_in
from annotation.projects.models import Membership, Project, Role


class Account(PasswordChangeView):
    template_name = "accounts/account.html"
    success_url = "/account/?changed"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(tokens=signed_in(self.request).tokens.order_by("id"), **kwargs)


@project_page(Role.LEAD)
def people(request: HttpRequest, member: Membership) -> HttpResponse:
    team = member.project.members.select_related("user").order_by("-active", "user__username")
    rows = [(other, members.may_invite(lead=member.user, user=other.user)) for other in team]
    return render(request, "projects/people.html", {"rows": rows, "roles": Role.values})


class Lines(forms.CharField):
    widget = forms.Textarea(attrs={"data-lines": True, "rows": 7})

    def prepare_value(self, value: list[str]) -> str:
        return "\n".join(value)


class SettingsForm(forms.ModelForm[Project]):
    """Only draws the fields. The API checks and saves them."""

    categories = Lines(required=False, help_text="Offered for a P. One on each line.")
    high_risk = Lines(
        required=False,
        label="High-risk files",
        help_text="Patterns as in .gitignore, one on each line. Add your core call chains.",
    )

    class Meta:
        model = Project
        fields = ["name", *Project.WORKFLOW_SETTINGS, *Project.SCORING_SETTINGS]
        widgets = {"guideline": forms.Textarea(attrs={"rows": 7})}


@project_page(Role.LEAD)
def settings(request: HttpRequest, member: Membership) -> HttpResponse:
    form = SettingsForm(instance=member.project)
    groups = {
        "Project": ["name"],
        "Workflow": Project.WORKFLOW_SETTINGS,
        "Scoring": Project.SCORING_SETTINGS,
    }
    sections = {title: [form[name] for name in names] for title, names in groups.items()}
    return render(request, "projects/settings.html", {"sections": sections})
