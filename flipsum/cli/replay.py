import codecs
import io
import json
from collections.abc import Iterator
from typing import IO, Any

import click
from msgspec import to_builtins

from flipsum.cli.streams import stream_errors
from games.engine import SetupError, replay

MAX_LINE = 1024 * 1024
# In pieces of MAX_LINE: how far to look for the end of a line that is too long.
MAX_SKIPPED = 200


@click.command()
@click.argument("file", type=click.File("rb"))
@stream_errors()
def command(file: IO[bytes]) -> None:
    """Replay the match records in FILE, one a line, and print each one's result.

    The exit status is 1 if any line had an error or a refused move.
    """
    failed, is_empty = False, True
    for number, line in enumerate(_lines(file), start=1):
        if line is not None and not line.strip():
            continue
        try:
            result = to_builtins(replay(_parse(line)))
        except SetupError as error:
            result = {"error": f"Line {number}: {error}"}
        failed = failed or "error" in result or result["refused"] is not None
        is_empty = False
        click.echo(json.dumps(result))
    if is_empty:
        click.echo("The file holds no records.", err=True)
    raise SystemExit(int(failed))


def _lines(file: IO[bytes]) -> Iterator[str | None]:
    """Each line, or None for one past the limit, which is skipped without being held."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    # PowerShell writes UTF-16 when its output is sent to a file.
    is_utf16 = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = io.TextIOWrapper(buffered, "utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    while line := text.readline(MAX_LINE + 1):
        if len(line.rstrip("\n").encode()) <= MAX_LINE:
            yield line
            continue
        yield None
        for _ in range(MAX_SKIPPED):
            if not line or line.endswith("\n"):
                break
            line = text.readline(MAX_LINE)
        else:
            raise click.ClickException("That line does not seem to end, so the rest was not read.")


def _parse(line: str | None) -> Any:
    if line is None:
        raise SetupError("The line is longer than 1 MB.")
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        cause = f"This is not JSON, at column {error.pos + 1}: {error.msg}."
        raise SetupError(f"{cause} Each line must hold one whole record.") from None
    except RecursionError:
        raise SetupError("The JSON is nested too deeply.") from None
    except ValueError:
        raise SetupError("A number has too many digits.") from None
