from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects import accounts, members
from annotation.projects.api.base import Form, ProjectView
from annotation.projects.api.links import public_link
from annotation.projects.models import Membership, Role


class RolesSerializer(Form):
    roles = serializers.ListField(child=serializers.ChoiceField(Role.values), allow_empty=False)
    active = serializers.BooleanField(required=False)


class MemberSerializer(RolesSerializer):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(source="user.username", max_length=150)
    active = serializers.BooleanField(read_only=True)


class InvitedSerializer(MemberSerializer):
    invitation = serializers.URLField(
        allow_null=True, help_text="Null where the person has an account already."
    )


class MemberView(ProjectView):
    def get_queryset(self) -> QuerySet[Membership]:
        return self.project.members.select_related("user").order_by("user__username")

    def invited(self, member: Membership, *, with_link: bool) -> Response:
        path = members.password_link(member=member, by=self.user) if with_link else None
        link = path and public_link(self.request, path)
        return Response({**MemberSerializer(member).data, "invitation": link}, status=201)


class Members(MemberView, ListAPIView[Membership]):
    serializer_class = MemberSerializer

    @extend_schema(responses={201: InvitedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add a person, or more roles for one."""
        data = self.valid()
        username, roles = data["user"]["username"], data["roles"]
        member = members.add_member(project=self.project, username=username, roles=roles, by=self.user)
        new = accounts.is_unused(member.user) and accounts.may_invite(lead=self.user, user=member.user)
        return self.invited(member, with_link=new)


class Member(MemberView):
    serializer_class = RolesSerializer

    @extend_schema(responses=MemberSerializer)
    def patch(self, request: Request, slug: str, pk: int) -> Response:
        """Replace a person's roles, or deactivate them."""
        member = get_object_or_404(self.get_queryset(), pk=pk)
        members.change_member(member=member, by=self.user, **self.valid(partial=True))
        return Response(MemberSerializer(member).data)


class NewInvitation(MemberView):
    @extend_schema(request=None, responses={201: InvitedSerializer})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """A one-time link at which the person chooses a password: a first one, or for a forgotten one."""
        return self.invited(get_object_or_404(self.get_queryset(), pk=pk), with_link=True)
