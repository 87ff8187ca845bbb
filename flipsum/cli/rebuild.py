import click

from flipsum.cli.database import open_database


@click.command()
def command() -> None:
    """Make every answer, model and finding again from the log. The site can stay up."""
    open_database()
    from analytics.models import Answer, Profile
    from analytics.services import rebuild

    failures = rebuild()
    click.echo(f"Rebuilt {Answer.objects.count()} answers of {Profile.objects.count()} children.")
    if failures:
        raise click.ClickException(f"{failures} matches or children failed: see the errors above.")
