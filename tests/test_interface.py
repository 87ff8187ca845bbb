"""What docs/interface.txt promises still holds. Adding a name or an optional argument is free."""

import inspect
import re
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

LIST = Path(__file__).parent.parent / "docs" / "interface.txt"
LINE = re.compile(r"([\w.]+)(?:\((.*)\)| = (.+))?")


def promises():
    _, *parts = re.split(r"^\[(.+)\]$", LIST.read_text(), flags=re.MULTILINE)
    return dict(zip(parts[::2], (part.strip().splitlines() for part in parts[1::2]), strict=True))


def takes(function, arguments):
    """Whether the fewest and the most of these arguments still arrive under their own names."""
    promised = inspect.signature(eval(f"lambda {arguments}: None")).parameters.values()
    for given in ([each for each in promised if each.default is each.empty], promised):
        names = {each.name: each.name for each in given}
        in_order = [each.name for each in given if each.kind is not each.KEYWORD_ONLY]
        the_rest = {name: name for name in names if name not in in_order}
        try:
            inspect.signature(function).bind(**names)
            if inspect.signature(function).bind(*in_order, **the_rest).arguments != names:
                return False
        except TypeError:
            return False
    return True


def is_kept(module, line):
    path, arguments, value = LINE.fullmatch(line).groups()
    *owners, name = path.split(".")
    if path.partition(".")[0] not in module.__all__:
        return False
    owner = reduce(getattr, owners, module)
    if not hasattr(owner, name):
        # A dataclass's field with no default is not on the class.
        return line == path and name in getattr(owner, "__dataclass_fields__", ())
    found = getattr(owner, name)
    return takes(found, arguments) if arguments is not None else value in (None, found)


@pytest.mark.parametrize("name", promises())
def test_every_promise_is_kept(name):
    module = import_module(name)
    assert [line for line in promises()[name] if not is_kept(module, line)] == []


@pytest.mark.parametrize("line", ["gone", "Game.gone", "Kind.SUM = total", "find_game(name)"])
def test_a_removal_or_a_renaming_is_noticed(line):
    assert not is_kept(import_module("games.engine"), line)


@pytest.mark.parametrize(
    ("function", "is_compatible"),
    [
        (lambda a, b=1, *, c: None, True),
        (lambda a, b=1, more=1, *, c, extra=1: None, True),
        (lambda a, b=1, *, c, needed: None, False),
        (lambda a, b, *, c: None, False),
        (lambda a, more=1, b=1, *, c: None, False),
        (lambda a, *, b=1, c: None, False),
        (lambda a, /, b=1, *, c: None, False),
        (lambda a, b=1: None, False),
    ],
)
def test_only_optional_arguments_may_be_added(function, is_compatible):
    assert takes(function, "a, b=..., *, c") is is_compatible
