"""The tables of vocabulary.toml, with each word as `key` leaves it."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files

# Enough to show that a cell is too long, without working through all of it.
READ = 400


@lru_cache(maxsize=4096)
def key(cell: str) -> str:
    """A heading or a keyword with its case, accents, spaces and punctuation taken out."""
    letters = unicodedata.normalize("NFKD", cell[:READ].casefold())
    return "".join(filter(str.isalnum, letters))


def words(cell: str) -> list[str]:
    return list(filter(None, map(key, re.split(r"[\s/,;:()-]+", cell[:READ]))))


def _keys(listed: str) -> list[str]:
    return [key(each) for each in listed.split(",")]


def _sets(table: Mapping[str, object]) -> dict[str, frozenset[str]]:
    return {name: frozenset(_keys(each)) for name, each in table.items() if isinstance(each, str)}


def _numbered(table: Mapping[str, str]) -> dict[str, int]:
    return {word: int(number) for number, listed in table.items() for word in _keys(listed)}


_TABLES = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))

LISTS = _sets(_TABLES)
HEADINGS = {field: _keys(listed) for field, listed in _TABLES["headings"].items()}
CLASS_YEARS: dict[str, int] = {key(name): n for name, n in _TABLES["class_years"].items()}
STUDENTS, TEACHERS = (_sets(_TABLES["roles"])[role] for role in ("student", "teacher"))
STATUS = _sets(_TABLES["status"])
STATUS_CODES: dict[str, str] = _TABLES["status"]["codes"]
NAMED_YEARS = _numbered(_TABLES["years"]["named"])
COUNTED_YEARS = _numbered(_TABLES["years"]["counted"])
NUMBER_WORDS = _numbered(_TABLES["years"]["numbers"])
YEAR_WORDS = _sets(_TABLES["years"]["other"])
