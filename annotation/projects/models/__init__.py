from .event import Event
from .job import Job, JobFile
from .people import ApiToken, Invitation, Membership, Role, User
from .project import Project

__all__ = ["ApiToken", "Event", "Invitation", "Job", "JobFile", "Membership", "Project", "Role", "User"]
