"""Checking and replacing a child's two ways in: their pictures and their card."""

from django.http import QueryDict
from django.utils.crypto import constant_time_compare

from school import codes
from school.models import Role, User
from school.picture_passwords import new_picture_password
from school.sign_in.errors import WrongPicturesError
from school.sign_in.throttle import lift_lock, tries_of


def check_pictures(child: User, form: QueryDict) -> None:
    """Raise a SignInError unless the form around _pictures.html holds this child's pictures."""
    tries = tries_of(child)
    tries.count()
    may_enter = child.is_student and child.is_active and child.picture_password
    tapped = " ".join(form.getlist("pictures"))
    if not (may_enter and constant_time_compare(tapped, child.picture_password)):
        raise WrongPicturesError
    tries.clear()


def holder_of_card(secret: str) -> User | None:
    """A card cannot be guessed, so it works while its child's pictures are locked."""
    if not (secret.isascii() and secret.isalnum()):
        return None
    return User.objects.filter(card_secret=secret, role=Role.STUDENT, is_active=True).first()


def reset_pictures(*, child: User) -> None:
    old = child.picture_password
    while child.picture_password == old:
        child.picture_password = new_picture_password()
    child.save(update_fields=["picture_password"])
    lift_lock(person=child)


def replace_card(*, child: User) -> None:
    """The lost card shows the pictures too, so they change with it."""
    child.card_secret = codes.new_secret()
    child.save(update_fields=["card_secret"])
    reset_pictures(child=child)
