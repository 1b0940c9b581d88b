from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from annotation.language import tr
from annotation.projects import accounts
from annotation.projects.models import User


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := accounts.token_user(key):
            return user, None
        raise AuthenticationFailed(tr("This token is unknown or revoked."))
