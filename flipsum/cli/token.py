import click

from flipsum.cli.database import open_database
from flipsum.cli.people import find_person


@click.command()
@click.argument("username")
def command(username: str) -> None:
    """Print a new API token for USERNAME."""
    open_database()
    from school.tokens import issue_token

    click.echo(issue_token(user=find_person(username)))
