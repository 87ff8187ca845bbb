"""API tokens, sent as `Authorization: Token …`."""

import secrets

from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from school.codes import digest
from school.models import ApiToken, User


def issue_token(*, user: User) -> str:
    """Make a token. This is the only time that it can be read."""
    token = secrets.token_hex(20)
    ApiToken.objects.create(user=user, digest=digest(token), prefix=token[:8])
    return token


class HashedTokenAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        try:
            return User.objects.get(api_tokens__digest=digest(key), is_active=True), None
        except User.DoesNotExist:
            raise AuthenticationFailed(_("This token is not valid.")) from None
