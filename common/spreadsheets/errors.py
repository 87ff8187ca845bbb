"""Why a file or a cell cannot be read, in words that the site can translate."""

from collections.abc import Callable


def gettext_noop(text: str) -> str:
    """Marks a message for the catalogue. Whoever shows it translates it."""
    return text


class ReadingError(Exception):
    def __init__(self, text: str, /, *, line: int | None = None, **values: object) -> None:
        super().__init__(text)
        self.text, self.line, self.values = text, line, values

    def worded(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.text) % self.values if self.values else translate(self.text)

    def __str__(self) -> str:
        return f"Line {self.line}: {self.worded()}" if self.line else self.worded()


class TableError(ReadingError):
    """The file cannot be read."""


class CellError(ReadingError):
    """Ends a sentence that starts with the cell's place and value."""
