import click

from flipsum.cli.database import open_database
from flipsum.cli.people import find_person


@click.command()
@click.argument("username", required=False)
@click.option("--revoke", metavar="TOKEN", help="Revoke one: the token, or its start as listed.")
def command(username: str | None, revoke: str | None) -> None:
    """List API tokens, everyone's or USERNAME's, or revoke one."""
    open_database()
    from school.models import ApiToken
    from school.tokens import PREFIX_LENGTH, revoke_token

    tokens = ApiToken.objects.select_related("user")
    if username is not None:
        tokens = tokens.filter(user=find_person(username))
    if revoke is not None:
        tokens = tokens.filter(prefix=revoke.strip().lower()[:PREFIX_LENGTH])
        if not tokens:
            raise click.ClickException("No token starts like that. `flipsum tokens` lists them.")
    for token in tokens:
        if revoke is None:
            click.echo(f"{token.prefix}  {token.created_at:%Y-%m-%d}  {token.user.username}")
        else:
            revoke_token(token=token, by=None)
            click.echo(f"Revoked {token.prefix}, a token of {token.user.username}.")
