"""The option that `roster` and `analyse` share."""

import click

from common.spreadsheets.encodings import code_page


def _checked(context: click.Context, option: click.Parameter, name: str | None) -> str:
    try:
        return code_page(name) if name else ""
    except (LookupError, ValueError) as error:
        raise click.BadParameter(f"{name!r} is not an encoding, such as cp1250.") from error


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_checked,
    help="The code page of text that is not Unicode, such as cp1250. Otherwise Western.",
)
