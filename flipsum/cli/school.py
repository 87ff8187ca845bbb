import click

from flipsum.cli.database import open_database
from flipsum.cli.people import print_password_link


@click.command()
@click.argument("name")
@click.option("--administrator", required=True, help="The name of its first administrator.")
@click.option("--time-zone", default="UTC", show_default=True, help="Such as Europe/London.")
@click.option("--language", default="en", show_default=True, help="Such as es.")
def command(**given: str) -> None:
    """Add a school called NAME, and print its administrator's one-time link.

    Schools in one installation see nothing of each other.
    """
    open_database()
    from school.pages.forms import NewSchoolForm
    from school.schools import add_school

    form = NewSchoolForm(given)
    if not form.is_valid():
        problems = (f"{field.label}: {error}" for field in form for error in field.errors)
        raise click.ClickException(" ".join(problems))
    print_password_link(add_school(**form.cleaned_data))
