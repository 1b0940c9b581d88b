from typing import Any

from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request

from annotation.projects.access import member_of, signed_in
from annotation.projects.models import Membership, Project, Role, User


class View(GenericAPIView[Any]):
    @property
    def user(self) -> User:
        return signed_in(self.request)

    def valid(
        self, serializer: type[serializers.BaseSerializer[Any]] | None = None, **options: Any
    ) -> dict[str, Any]:
        """The request's body, checked by `serializer` or else by the view's own."""
        options.setdefault("data", self.request.data)
        checked = (serializer or self.get_serializer_class())(**options)
        checked.is_valid(raise_exception=True)
        return dict(checked.validated_data)


class ProjectView(View):
    """An endpoint in a project: for leads, unless it names another `role`, or None for any member."""

    role: Role | None = Role.LEAD
    member: Membership
    project: Project

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.member = member_of(self.user, kwargs["slug"], self.role)
        self.project = self.member.project


class Form(serializers.Serializer[Any]):
    """A request or response body that is no model."""


class ReasonSerializer(Form):
    reason = serializers.CharField(max_length=10_000)
