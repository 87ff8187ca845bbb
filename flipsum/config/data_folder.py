"""The folder that holds all that an installation keeps: database, secret key and job queue."""

import os
import secrets
import tempfile
from pathlib import Path

import click

PACKAGE = Path(__file__).resolve().parent.parent
CHECKOUT = PACKAGE.parent if (PACKAGE.parent / "manage.py").is_file() else None


class DataFolderError(Exception):
    """The data folder cannot be used. The message is one line that says why."""


def locate() -> Path:
    """`FLIPSUM_DATA_DIR`, else `data/` in a checkout, else the user's folder for applications."""
    if named := os.environ.get("FLIPSUM_DATA_DIR"):
        return Path(named).expanduser().absolute()
    return CHECKOUT / "data" if CHECKOUT else Path(click.get_app_dir("flipsum"))


def prepare() -> Path:
    """Make the folder if need be, readable by its owner alone, and check that it can be written."""
    folder = locate()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "queue").mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise DataFolderError(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set FLIPSUM_DATA_DIR to a folder that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """The installation's key, made on first use."""
    path = folder / "secret-key"
    if not path.exists():
        # Written aside and then linked, so that two first starts agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, path)
            except FileExistsError:
                pass
            except OSError:  # Some file systems have no links.
                path.write_bytes(Path(draft.name).read_bytes())
    return path.read_text().strip()
