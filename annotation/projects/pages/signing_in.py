from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import login, views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import BaseUserCreationForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy

from annotation.language import tr
from annotation.projects import accounts
from annotation.projects.db.locks import process_lock
from annotation.projects.models import User

BACKEND = "django.contrib.auth.backends.ModelBackend"


class Login(views.LoginView):
    template_name = "accounts/login.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not User.objects.filter(is_active=True).exists():
            return redirect("setup")
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(first_run=accounts.is_first_run(), **kwargs)


class FirstLeadForm(BaseUserCreationForm[User]):
    key = forms.CharField(
        label=gettext_lazy("Setup key"), help_text=gettext_lazy("The server printed it when it started.")
    )

    class Meta:
        model = User
        fields = ["username"]

    def clean_key(self) -> None:
        if not constant_time_compare(self.cleaned_data["key"], accounts.setup_key()):
            raise forms.ValidationError(tr("This is not the key that the server printed."))


def _is_on_this_machine(request: HttpRequest) -> bool:
    proxied = settings.PUBLIC_URL or {"X-Forwarded-For", "Forwarded", "X-Real-Ip"} & set(request.headers)
    by_local_name = split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1", "[::1]")
    return request.META["REMOTE_ADDR"] in ("127.0.0.1", "::1") and by_local_name and not proxied


@login_not_required
def setup(request: HttpRequest) -> HttpResponseBase:
    """Creates the first lead. From another machine it takes the key, or any visitor could own the site."""
    with process_lock("setup", wait=True):
        if not accounts.is_first_run():
            return redirect("login")
        form = FirstLeadForm(request.POST or None, instance=User(is_founder=True), initial=request.GET.dict())
        if _is_on_this_machine(request):
            del form.fields["key"]
        if form.is_valid():
            login(request, form.save(), BACKEND)
            return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


@login_not_required
def invitation(request: HttpRequest, secret: str) -> HttpResponseBase:
    if user := accounts.invited_user(secret):
        form = SetPasswordForm(user, request.POST or None)
        if not form.is_valid():
            return render(request, "accounts/invitation.html", {"form": form, "invited": user})
        if accounts.accept_invitation(user=user, password=form.cleaned_data["new_password1"]):
            login(request, user, BACKEND)
            return redirect("home")
    problem = {
        "title": tr("This link has been used or has expired"),
        "detail": tr("Sign in, or ask a lead for a new link."),
    }
    return render(request, "error.html", problem, status=404)
