from pathlib import Path

import click
from django.db import DatabaseError

from flipsum.cli.database import open_database


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Write a backup to FILE. The site can stay up."""
    open_database()
    from flipsum.backups.making import NotABackupError, make_backup
    from flipsum.models import Job, JobRun
    from privacy.grants import record_all_grants

    try:
        record_all_grants()
        make_backup(file)
    except NotABackupError as error:
        raise click.ClickException(str(error)) from error
    except (DatabaseError, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise click.ClickException(f"Cannot write {file}: {cause}.") from error
    JobRun.note(Job.BACKUP)
    click.echo(f"Backed up to {file}. It holds children's records: keep it safe.")
