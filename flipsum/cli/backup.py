from pathlib import Path
from zipfile import is_zipfile

import click
from django.db import DatabaseError

from flipsum.cli.database import open_database


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Write a backup to FILE. The site can stay up."""
    if file.exists() and file.stat().st_size and not is_zipfile(file):
        raise click.ClickException(f"{file} exists and is not a backup. Choose another name.")
    open_database()
    from flipsum.backups.making import make_backup
    from flipsum.models import Job, JobRun

    try:
        make_backup(file)
    except (DatabaseError, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise click.ClickException(f"Cannot write {file}: {cause}.") from error
    JobRun.note(Job.BACKUP)
    click.echo(f"Backed up to {file}. It holds children's records: keep it safe.")
