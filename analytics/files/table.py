"""Turns the rows of a file into each learner's answers, or says which rows are bad and why."""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import BinaryIO

from msgspec.structs import replace

from analytics.files import cells
from analytics.files.cells import Memo
from analytics.files.history import History
from analytics.files.sheets import COLUMNS, NEEDED, AnswerSheet, heading, read_contents, read_sheets
from analytics.files.times import UNKNOWN, Times, When
from analytics.model import Answer, fact_key
from common.spreadsheets.cells import NUMBER, tidy
from common.spreadsheets.errors import CellError, TableError
from common.spreadsheets.totals import is_total

MAX_ROWS = 2_000_000
MAX_PROBLEMS = 10

# The learner, their age, the answer, its time and the column `a`.
ParsedRow = tuple[str, int | None, Answer, When, int]


def read_table(
    file: BinaryIO, *, day_first: bool | None = None, encoding: str = ""
) -> dict[str, History]:
    contents, times = read_contents(file), Times(day_first)
    histories = _read(contents, times, encoding)
    if times.undecided:
        if times.day_first is None:
            raise TableError(
                f"Column 'at': {times.undecided} may have the day or the month first. "
                "Say which with --day-first or --month-first."
            )
        # A later date settled the order, so the earlier ones are read again.
        histories.clear()
        histories = _read(contents, Times(times.day_first), encoding)
    for history in histories.values():
        history.put_in_order()
    return histories


def _read(contents: bytes, times: Times, encoding: str) -> dict[str, History]:
    histories: dict[str, History] = {}
    problems: list[str] = []
    count = 0
    for sheet in read_sheets(contents, MAX_ROWS, encoding):
        parse, has_seconds = _row_parser(sheet, times), "seconds" in sheet.header
        above = count
        for line, row in sheet.rows:
            try:
                learner, age, answer, when, first = parse(row)
            except CellError as error:
                if not (_is_filler(row, sheet) or (count == above and _is_units(row, sheet))):
                    problems.append(f"{sheet.place} {line}, {error}.")
                if len(problems) == MAX_PROBLEMS:
                    raise TableError("\n".join([*problems, "Later rows were not read."])) from None
                continue
            if count == MAX_ROWS:
                raise TableError(f"The table has over {MAX_ROWS:,} answers, the limit.")
            history = histories.get(learner) or histories.setdefault(learner, History(age))
            history.has_seconds |= has_seconds
            history.add(answer, place=count, when=when, first=first)
            count += 1
    if problems:
        raise TableError("\n".join(problems))
    return histories


def _is_filler(row: list[str], sheet: AnswerSheet) -> bool:
    """An empty row, a total, or the header again where two tables were pasted together."""
    first = next(filter(None, map(tidy, row)), None)
    if first is None or list(map(heading, row)) == sheet.header:
        return True
    named = dict(zip(sheet.header, map(tidy, row), strict=False))
    # Totals with no label.
    if not any(map(named.get, NEEDED)) and NUMBER.fullmatch(first):
        return True
    return (is_total(first) or first.startswith("```")) and not _has_operation(row, sheet)


def _is_units(row: list[str], sheet: AnswerSheet) -> bool:
    """Below the header, a row such as "name, number, + or -, number" holds no part of a sum."""
    named = dict(zip(sheet.header, map(tidy, row), strict=False))
    if any(NUMBER.fullmatch(named.get(column, "")) for column in ("a", "b")):
        return False
    # A dash is also how people write "no unit".
    return named.get("op") == "-" or not _has_operation(row, sheet)


def _has_operation(row: list[str], sheet: AnswerSheet) -> bool:
    return tidy(dict(zip(sheet.header, row, strict=False)).get("op", "")) in cells.OPERATIONS


def _row_parser(sheet: AnswerSheet, read_time: Times) -> Callable[[list[str]], ParsedRow]:
    width = len(sheet.header)
    # A column that the table lacks is read from an empty cell past the end of the row.
    pick = itemgetter(*(sheet.header.index(c) if c in sheet.header else width for c in COLUMNS))
    names, operations = Memo("learner", cells.name), Memo("op", cells.operation)
    firsts, seconds = Memo("a", cells.operand), Memo("b", cells.operand)
    givens, goals = Memo("given", cells.whole_number), Memo("goal", cells.whole_number)
    truths, times = Memo("correct", cells.truth), Memo("seconds", cells.seconds)
    ages, by_server = Memo("age", cells.age), Memo("timed_by", cells.is_server)
    outcome = "given" if "given" in sheet.header else "correct"

    def parse(row: list[str]) -> ParsedRow:
        if len(row) != width:
            row = _fit(row, width)
        learner, a, op, b, said, correct, at, goal, time, age, timer = pick([*row, ""])
        learner = names[learner]
        fact, result = _question(firsts[a], operations[op], seconds[b])
        given, right = givens[said], truths[correct]
        if given is not None:
            if right is not None and right != (given == result):
                raise CellError(f"column 'correct': {correct!r} does not fit {given} for {fact}")
            right = given == result
        elif right is None:
            raise CellError(
                f"column {outcome!r}: there is no answer. "
                "Put 0 under 'correct' for a question left unanswered, or take the row out"
            )
        when = read_time(at) if at else UNKNOWN
        answer = Answer(fact, right, given, goals[goal], None, when.day, times[time])
        if timer and by_server[timer]:
            answer = replace(answer, is_roughly_timed=True)
        return learner, ages[age], answer, when, firsts[a]

    return parse


def _fit(row: list[str], width: int) -> list[str]:
    if any(map(tidy, row[width:])):
        raise CellError(f"column {len(row)}: the header has only {width} columns")
    return (row + [""] * width)[:width]


@lru_cache(maxsize=4096)
def _question(a: int, op: str, b: int) -> tuple[str, int]:
    if op == "-" and b > a:
        raise CellError(f"column 'b': {a} - {b} is below zero. Put the larger number under 'a'")
    return fact_key(a, op, b), a + b if op == "+" else a - b
