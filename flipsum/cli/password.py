import click
from django.core.exceptions import ValidationError

from flipsum.cli.database import open_database
from flipsum.cli.people import find_person, print_password_link


@click.command()
@click.argument("username")
@click.option("--set", "ask", is_flag=True, help="Type the new password here instead.")
def command(username: str, ask: bool) -> None:
    """Print a one-time link at which USERNAME chooses a new password.

    Their old password, sessions and API tokens stop working at once.
    """
    open_database()
    from django.contrib.auth.password_validation import validate_password

    from school.sign_in.links import save_password, withdraw_password

    person = find_person(username)
    if not ask:
        if person.is_student:
            raise click.ClickException(
                "Children sign in by pictures, which their teacher can look up. "
                "To give this one a typed password too, use --set."
            )
        withdraw_password(person=person)
        print_password_link(person)
        return
    password = click.prompt("New password", hide_input=True, confirmation_prompt=True, err=True)
    try:
        validate_password(password, person)
    except ValidationError as error:
        raise click.ClickException(" ".join(error.messages)) from error
    person.set_password(password)
    person.api_tokens.all().delete()
    save_password(person=person)
    click.echo(f"{person.username} has a new password, and is signed out everywhere.")
