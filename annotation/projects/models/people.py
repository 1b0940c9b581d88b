from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy

from .project import Project


class UserManager(BaseUserManager["User"]):
    def named(self, username: str) -> models.QuerySet[User]:
        return self.filter(username__iexact=User.normalize_username(username))

    def get_by_natural_key(self, username: str | None) -> User:
        return self.named(username or "").get()


class User(AbstractBaseUser):
    username = models.CharField(
        gettext_lazy("username"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    is_active = models.BooleanField(default=True)
    is_founder = models.BooleanField(
        default=False
    )  # made at first run: may create a project without leading one
    is_demo = models.BooleanField(default=False)

    objects = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_user_a_name")]


class Role(models.TextChoices):
    ANNOTATOR = "annotator", gettext_lazy("Annotator")
    ARBITRATOR = "arbitrator", gettext_lazy("Arbitrator")
    LEAD = "lead", gettext_lazy("Lead")
    VIEWER = "viewer", gettext_lazy("Viewer")


class Membership(models.Model):
    """A person in a project. It is deactivated, never deleted, so that their labels keep their author."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    roles = models.JSONField(default=list)
    active = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint("project", "user", name="one_membership_a_project")]

    def can(self, role: Role) -> bool:
        """A lead may also arbitrate and read reports, but labels only when made an annotator."""
        return self.active and (role in self.roles or (role != Role.ANNOTATOR and Role.LEAD in self.roles))

    @property
    def rights(self) -> set[str]:
        return {role.value for role in Role if self.can(role)}


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Invitation(models.Model):
    """A link that lets its holder choose the user's password, once."""

    user = models.OneToOneField(User, models.CASCADE)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    lead = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")  # null: the operator made it
