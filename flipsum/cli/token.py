import click

from flipsum.cli.database import open_database


@click.command()
@click.argument("username")
def command(username: str) -> None:
    """Print a new API token for USERNAME."""
    open_database()
    from school.models import User
    from school.tokens import issue_token

    user = User.objects.filter(username__iexact=username, is_active=True).first()
    if user is None:
        raise click.ClickException(f"Nobody has the username {username!r}.")
    click.echo(issue_token(user=user))
