from pathlib import Path

import click

from flipsum.cli.database import plain_errors, set_up_django
from flipsum.database.locks import BusyError, folder_lock


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Replace all data with the backup in FILE. Stop the site first."""
    set_up_django()
    from flipsum.backups.restoring import BadBackupError, restore_backup

    try:
        with plain_errors(), folder_lock("serve", wait=False):
            kept = restore_backup(file)
    except BusyError:
        raise click.ClickException("The site is running. Stop it, then restore.") from None
    except BadBackupError as error:
        raise click.ClickException(f"{error} Nothing was changed.") from error
    click.echo(f"Restored {file}." + (f" What it replaced is kept in {kept}." if kept else ""))
