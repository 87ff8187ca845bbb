"""What a command does first when it needs the database."""

import os

import click
import django
from django.core.management import call_command
from django.db import DatabaseError

from flipsum import data_folder


def open_database() -> None:
    """Set Django up, and create or migrate the database. Models can be imported afterwards."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "flipsum.settings")
    try:
        django.setup()
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    except data_folder.DataFolderError as error:
        raise click.ClickException(str(error)) from error
    except (DatabaseError, OSError) as error:
        raise click.ClickException(
            f"Cannot use the data folder {data_folder.locate()}: {error}."
        ) from error
