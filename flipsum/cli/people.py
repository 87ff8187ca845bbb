"""What the commands about people share."""

from typing import TYPE_CHECKING

import click
from django.conf import settings

if TYPE_CHECKING:
    from school.models import User


def find_person(username: str) -> "User":
    from school.models import User

    user = User.objects.filter(username__iexact=username).first()
    if user is None:
        raise click.ClickException(f"Nobody has the username {username!r}.")
    if not user.is_active:
        raise click.ClickException(f"{username!r} is archived. Restore them first.")
    return user


def print_password_link(person: "User") -> None:
    from school.sign_in.links import DAYS_VALID, make_link

    site = settings.SITE_URL or "http://127.0.0.1:8000"
    click.echo(site + make_link(person=person, by=None))
    note = f"{person.username} chooses a password there. It works once, within {DAYS_VALID} days."
    if not settings.SITE_URL:
        note += f" If the site is not at {site}, change that part."
    click.echo(note, err=True)
