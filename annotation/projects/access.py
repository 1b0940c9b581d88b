"""Fetching a project and authorising the person are one step."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase, JsonResponse
from rest_framework.request import Request

from annotation.language import tr
from annotation.projects.db.prepared import prepared
from annotation.projects.errors import Conflict
from annotation.projects.models import Membership, Role, User

View = Callable[..., HttpResponseBase]


def signed_in(request: HttpRequest | Request) -> User:
    """The request's user. Every view demands one unless it says otherwise."""
    return cast(User, request.user)


@prepared
def _membership(user_id: int, slug: str) -> QuerySet[Membership]:
    return Membership.objects.select_related("project").filter(user=user_id, project__slug=slug, active=True)


def member_of(user: User, slug: str, role: Role | None = None) -> Membership:
    """To someone outside a project, it does not exist."""
    if not (found := _membership(user.pk, slug)):
        raise Http404
    [member] = found
    member.user = user
    if role:
        require(member, role)
    return member


def require(member: Membership, role: Role) -> None:
    if not member.can(role):
        raise PermissionDenied(
            tr(
                "This needs the {role} role. A lead of the project can give it to you.",
                role=role.label.lower(),
            )
        )


def project_page(role: Role | None = None) -> Callable[[View], View]:
    """Give the view the person's membership in place of `slug`. Templates find it on the request."""

    def decorate(view: View) -> View:
        @wraps(view)
        def authorised(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            member = vars(request)["member"] = member_of(signed_in(request), slug, role)
            try:
                return view(request, member, **kwargs)
            except Conflict as conflict:
                return JsonResponse({"detail": str(conflict)}, status=409)

        return authorised

    return decorate
