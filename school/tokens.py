"""API tokens, sent as `Authorization: Token …`."""

import secrets

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from common.prepared import prepared
from school import audit
from school.codes import digest
from school.models import Action, ApiToken, User

PREFIX_LENGTH = 8


@transaction.atomic
def issue_token(*, user: User, by: User | None = None) -> str:
    """Make a token. This is the only time that it can be read."""
    token = secrets.token_hex(20)
    ApiToken.objects.create(user=user, digest=digest(token), prefix=token[:PREFIX_LENGTH])
    audit.record(school=user.school, action=Action.TOKEN, by=by, person=user)
    return token


@transaction.atomic
def revoke_token(*, token: ApiToken, by: User | None) -> None:
    token.delete()
    audit.record(school=token.user.school, action=Action.REVOCATION, by=by, person=token.user)


@prepared
def _holder(hashed: str) -> QuerySet[User]:
    return User.objects.filter(api_tokens__digest=hashed, is_active=True).order_by()


class HashedTokenAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if found := _holder(digest(key)):
            return found[0], None
        raise AuthenticationFailed(_("This token is not valid."))
