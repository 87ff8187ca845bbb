from pathlib import Path

import click

from flipsum.cli.database import plain_errors, set_up_django
from flipsum.database.locks import BusyError, folder_lock


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--revive-access",
    is_flag=True,
    help="Give back the cards, passwords, tokens and accounts that were revoked since the backup.",
)
def command(file: Path, revive_access: bool) -> None:
    """Replace all data with the backup in FILE. Stop the site first.

    People who were erased since the backup stay erased, and access that was revoked stays revoked.
    """
    set_up_django()
    from flipsum.backups.restoring import BadBackupError, restore_backup
    from flipsum.backups.summary import summary_of

    try:
        with plain_errors(), folder_lock("serve", wait=False):
            restored = restore_backup(file, revive=revive_access)
    except BusyError:
        raise click.ClickException("The site is running. Stop it, then restore.") from None
    except BadBackupError as error:
        raise click.ClickException(f"{error} Nothing was changed.") from error
    click.echo("\n".join(summary_of(file, restored)))
