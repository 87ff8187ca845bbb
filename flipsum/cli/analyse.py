import gc
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import click
import msgspec

from analytics.files.analysis import analyse
from analytics.files.history import History
from analytics.files.table import read_table
from common.spreadsheets.cells import tidy
from common.spreadsheets.errors import TableError
from flipsum.cli.encoding import encoding_option
from flipsum.cli.streams import stream_errors, suppress_stdout
from flipsum.config import data_folder

MAX_NOTES = 20
# How a report has started since 0.1.0.
REPORT_START = re.compile(rb"\s*<!doctype html>.* \xc2\xb7 Flipsum</title>\s*<style>", re.DOTALL)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the findings to this file, as a web page with a fact grid.",
)
@click.option(
    "--day-first/--month-first", default=None, help="How to read a date such as 03/04/2025."
)
@encoding_option
@stream_errors()
def command(file: BinaryIO, report: Path | None, day_first: bool | None, encoding: str) -> None:
    """Run the learner model on a table of answers.

    FILE is CSV or .xlsx, with the columns learner, a, op, b, and given or correct. The columns at,
    goal, seconds and age are optional. Prints the chance that each row would be right, and each
    learner's often-missed facts and patterns, as JSON. With seconds, it also says which facts each
    learner recalls and which they work out.
    """
    source = Path(getattr(file, "name", "-"))
    if report and report.exists() and source.exists() and report.samefile(source):
        raise click.ClickException("The report would overwrite the table. Choose another name.")
    if report and not _may_overwrite(report):
        raise click.ClickException(f"{report} exists and is not a report. Choose another name.")
    # Nothing here forms a cycle, and looking for one among a million answers takes seconds.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    try:
        with suppress_stdout():
            histories = read_table(file, day_first=day_first, encoding=encoding)
        if report:
            _write_report(histories, report, title=source.name)
    except TableError as error:
        raise click.ClickException(str(error)) from error
    for note in islice(_notes(histories), MAX_NOTES):
        click.echo(f"Note: {note}", err=True)
    click.echo(msgspec.json.encode(analyse(histories)))


def _notes(histories: dict[str, History]) -> Iterator[str]:
    if not histories:
        yield "the file has a header, but holds no answers."
    if repeats := sum(len(history.repeats) for history in histories.values()):
        note = "repeated rows (same learner, question, answer and time of day) counted once"
        yield f"{note}. Repeats left out: {repeats:,}."
    spellings: dict[str, str] = {}
    for name in histories:
        if (first := spellings.setdefault(tidy(name).strip(".,;"), name)) != name:
            advice = "If they are one, spell them alike."
            yield f"{first!r} and {name!r} count as two learners. {advice}"


def _may_overwrite(path: Path) -> bool:
    # A pipe, such as /dev/stdout, holds nothing to lose.
    if not path.is_file():
        return not path.is_block_device()
    with path.open("rb") as file:
        start = file.read(4096)
    return not start or bool(REPORT_START.match(start))


def _write_report(histories: dict[str, History], path: Path, *, title: str) -> None:
    from analytics.files.report import render_report

    templates = (data_folder.CHECKOUT or data_folder.PACKAGE) / "templates"
    page = render_report(histories, title=title, templates=templates)
    path.write_text(page, encoding="utf-8", errors="replace")
