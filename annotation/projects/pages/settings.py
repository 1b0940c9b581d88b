from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy

from annotation.language import mark, tr
from annotation.projects.access import project_page
from annotation.projects.models import Membership, Project, Role
from annotation.vocabulary import FIX_SIZE_NAMES, SEVERITIES, term

# Each section's title, what it is about, and its fields.
SECTIONS = (
    (mark("Project"), "", ("name",)),
    (
        mark("Labelling"),
        mark("A third annotator adds half to the labelling, and spares the arbitrator most disputes."),
        ("slots", "batch_size", "lease_minutes", "dispute_steps", "wait_hours", "categories"),
    ),
    (
        mark("Practice"),
        mark("Newcomers first label gold comments, with feedback, and must reach the pass mark."),
        ("practice_size", "practice_pass_percent"),
    ),
    (mark("Spot check"), "", ("sample_percent", "pass_percent", "rejection_limit")),
    (mark("Scoring"), mark("A change here recomputes the leaderboard."), Project.SCORING_SETTINGS),
)


class Lines(forms.CharField):
    widget = forms.Textarea(attrs={"data-lines": True, "rows": 7})

    def prepare_value(self, value: list[str]) -> str:
        return "\n".join(value)


class SettingsForm(forms.ModelForm[Project]):
    """Only draws the fields. The API checks and saves them."""

    categories = Lines(
        required=False,
        label=gettext_lazy("Categories"),
        help_text=gettext_lazy("Offered for a P. One on each line."),
    )
    high_risk = Lines(
        required=False,
        label=gettext_lazy("High-risk files"),
        help_text=gettext_lazy("Patterns as in .gitignore, one on each line. Add your core call chains."),
    )

    class Meta:
        model = Project
        fields = ["name", *Project.WORKFLOW_SETTINGS, *Project.SCORING_SETTINGS]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        severities = [(name, term(name)) for name in SEVERITIES]
        sizes = [(size, f"{size} · {tr(name)}") for size, name in FIX_SIZE_NAMES.items()]
        self.fields["min_severity"].widget.choices = severities
        self.fields["risk_tolerance"].widget.choices = sizes


@project_page(Role.LEAD)
def settings(request: HttpRequest, member: Membership) -> HttpResponse:
    form = SettingsForm(instance=member.project)
    sections = [(title, about, [form[name] for name in names]) for title, about, names in SECTIONS]
    return render(request, "projects/settings.html", {"sections": sections})
