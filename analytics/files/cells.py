"""What each column of a table of answers means."""

from collections.abc import Callable
from typing import Generic, TypeVar

from common.spreadsheets import cells
from common.spreadsheets.cells import NOTHING, NUMBER, number, tidy
from common.spreadsheets.errors import CellError

T = TypeVar("T")

LARGEST = 999
OPERATIONS = {"+": "+", "plus": "+", "-": "-", "minus": "-"}
_RIGHT = (
    "true t yes y correct right ok ✓ ✔ verdadero sí si correcto correcta acierto bien "
    "vrai oui juste correcte réussi wahr ja richtig korrekt waar goed juist pass passed success ✅"
)
# A tutor's log has HINT where the child asked for help in place of answering.
_WRONG = (
    "false f no n incorrect wrong error hint ✗ ✘ falso incorrecto incorrecta fallo mal "
    "faux fausse non incorrecte erreur falsch nein fehler onwaar nee fout onjuist "
    "fail failed failure ❌"
)
_TRUTHS = dict.fromkeys(_RIGHT.split(), True) | dict.fromkeys(_WRONG.split(), False)


class Memo(dict[str, T], Generic[T]):
    """Parses each spelling once. A column of a million cells has few."""

    MOST = 100_000

    def __init__(self, column: str, parse: Callable[[str], T]) -> None:
        self.column, self.parse = column, parse

    def __missing__(self, cell: str) -> T:
        try:
            value = self.parse(cell)
        except CellError as error:
            shown = repr(cell[:40]) if cell.strip() else "an empty cell"
            raise CellError(f"column {self.column!r}: {shown} {error}") from None
        if len(self) < self.MOST:
            self[cell] = value
        return value


def name(cell: str) -> str:
    if found := cells.text(cell):
        return found
    raise CellError("names no learner")


def operation(cell: str) -> str:
    if found := OPERATIONS.get(tidy(cell)):
        return found
    raise CellError("is not + or -")


def whole_number(cell: str) -> int | None:
    value = number(cell)
    if value is not None and not value.is_integer():
        raise CellError("is not a whole number")
    return None if value is None else int(value)


def operand(cell: str) -> int:
    value = whole_number(cell)
    if value is None or not 0 <= value <= LARGEST:
        raise CellError(f"is not a number from 0 to {LARGEST}")
    return value


def truth(cell: str) -> bool | None:
    text = tidy(cell)
    if text in _TRUTHS or text in NOTHING:
        return _TRUTHS.get(text)
    if NUMBER.fullmatch(text) and (value := number(text)) in (0, 1):
        return value == 1
    raise CellError("is not 1, 0, or a word such as TRUE, FALSE, right or wrong")


def seconds(cell: str) -> float | None:
    value = number(cell)
    if value is not None and value < 0:
        raise CellError("is less than no time")
    return value


def is_server(cell: str) -> bool:
    return tidy(cell) == "server"


def age(cell: str) -> int | None:
    value = number(cell)
    if value is not None and not 1 <= value <= 120:
        raise CellError("is not an age in years")
    return None if value is None else int(value)
