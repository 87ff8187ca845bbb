import io
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout

import click


def suppress_stdout() -> AbstractContextManager[object]:
    """openpyxl prints a warning on some damaged workbooks, which would corrupt a command's JSON."""
    return redirect_stdout(io.StringIO())


@contextmanager
def stream_errors() -> Iterator[None]:
    """One line for a file that fails part-way, or output that meets a full disk."""
    try:
        yield
    except BrokenPipeError:
        raise  # As under `head`. Click ends quietly.
    except OSError as error:
        raise click.ClickException(str(error)) from error
