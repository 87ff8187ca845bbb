"""The placeholders that a prepared query is built with, and the forms in which they may stand."""

from collections.abc import Collection
from datetime import date
from typing import Any, NoReturn

from django.db import models
from django.db.models import Exists, Expression
from django.db.models.expressions import Col
from django.db.models.sql.where import WhereNode

COMPARISONS = frozenset({"exact", "gt", "gte", "lt", "lte"})
COLUMNS = (models.IntegerField, models.CharField, models.UUIDField, models.DateField)


class UnsupportedQueryError(TypeError):
    """A prepared query could give other rows than the ORM would. Use the ORM."""


class Argument:
    """What the function that builds a query gets in place of a value. It can only pass it on."""

    def __init__(self, number: int, length: int | None) -> None:
        self._number, self._length = number, length

    def resolve_expression(self, *args: Any, **kwargs: Any) -> "Placeholder":
        return Placeholder(self._number, self._length)

    def _refuse(self, *how: object) -> NoReturn:
        raise UnsupportedQueryError("A prepared query may not look at its arguments.")

    __bool__ = __int__ = __str__ = __format__ = __eq__ = _refuse
    __hash__ = object.__hash__


class Placeholder(Expression):
    """An argument within the query: a single value if `length` is None, or else a list."""

    def __init__(self, argument: int, length: int | None) -> None:
        super().__init__(output_field=models.Field())
        self.argument, self.length = argument, length
        # What it is compared with, once `bind` has found that.
        self.column: models.Field[Any, Any] | None = None

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        if self.column is None:
            raise UnsupportedQueryError(
                "An argument may stand only in a filter, or one in Exists()."
            )
        places = [Parameter(self.argument, item, self.column) for item in range(self.length or 1)]
        return f"({', '.join(['%s'] * len(places))})", places


class Parameter:
    """One value of one argument, among a compiled query's parameters."""

    def __init__(self, argument: int, item: int, column: "models.Field[Any, Any]") -> None:
        self.argument, self.item, self.column = argument, item, column


def bind(node: Any, *, is_negated: bool = False) -> None:
    """Tell each placeholder in a filter its column, and refuse any form but the plainest."""
    if isinstance(node, WhereNode):
        for child in node.children:
            bind(child, is_negated=is_negated or node.negated)
        return
    value = getattr(node, "rhs", None)
    if isinstance(getattr(node, "lhs", None), Exists):
        bind(node.lhs.query.where, is_negated=is_negated or value is not True)
    if isinstance(value, date):
        raise UnsupportedQueryError("A date or time would be fixed for good. Pass it in.")
    if not isinstance(value, Placeholder):
        return
    if is_negated:
        raise UnsupportedQueryError("An argument may not stand in exclude() or ~Q().")
    if node.lookup_name not in (COMPARISONS if value.length is None else {"in"}):
        raise UnsupportedQueryError(f"The lookup {node.lookup_name!r} cannot take this argument.")
    column = node.lhs.output_field
    while column.is_relation:
        column = column.target_field
    if not (isinstance(node.lhs, Col) and isinstance(column, COLUMNS)):
        raise UnsupportedQueryError("An argument needs a column of numbers, text, ids or dates.")
    value.column = column


def is_list(value: object) -> bool:
    return not isinstance(value, str) and isinstance(value, Collection)


def padded(values: Collection[Any]) -> list[Any]:
    """Repeat the last up to a power of two, so that few forms of a query are kept."""
    listed = list(values)
    return listed + listed[-1:] * ((1 << (len(listed) - 1).bit_length()) - len(listed))
