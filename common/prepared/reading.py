"""SELECTs that the ORM builds once. This leans on its compiler, which is not a public interface."""

from collections.abc import Callable, Collection, Sequence
from datetime import date, datetime
from functools import cache, wraps
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar, cast
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import FlatValuesListIterable, ModelIterable
from msgspec import json

P = ParamSpec("P")
T = TypeVar("T")

# A list is padded to a power of two, so that few forms of a query are kept. Longer ones are rare.
LONGEST_LIST = 512


def prepared(build: Callable[P, QuerySet[Any, T]]) -> Callable[P, list[T]]:
    """Make a function that returns a queryset return its rows instead, compiling it only once.

    `build` is given stand-ins, so it may only hand its arguments to `filter`, and never look at
    them. They are positional: numbers, text, dates, UUIDs, or collections of those for `__in`.
    None of them is checked against its column, so none may come raw from a request.
    The rows are instances or `values_list` rows, and nothing is prefetched.
    """
    stand_in = cast(Callable[..., QuerySet[Any, T]], build)

    @cache
    def compiled(*lengths: int) -> _Select:
        return _Select(stand_in(*(_Slot(*each) for each in enumerate(lengths))))

    @wraps(build)
    def run(*values: Any) -> list[T]:
        given = [_padded(value) for value in values]
        lengths = [len(each) for each in given]
        if max(lengths) > LONGEST_LIST:
            return list(stand_in(*values))
        return compiled(*lengths).rows(given)

    return cast(Callable[P, list[T]], run)


class _Slot(Expression):
    """Stands for one argument. Among the compiled query's parameters it is (argument, item)."""

    def __init__(self, argument: int, length: int) -> None:
        super().__init__(output_field=models.Field())
        self.argument, self.length = argument, length

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        places = [(self.argument, item) for item in range(self.length)]
        return f"({', '.join(['%s'] * len(places))})", places


class _Select:
    """What the ORM works out before it runs a query, kept for the next time."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        columns = [column for column, *_ in compiler.select[: compiler.col_count]]
        self.converters = [
            (index, column, _decoded if isinstance(column.output_field, models.JSONField) else each)
            for index, (converters, column) in compiler.get_converters(columns).items()
            for each in converters
        ]
        self.make: Callable[[list[Any]], Any] = tuple
        if queryset._iterable_class is ModelIterable:
            self.make = _maker(compiler.klass_info, columns, compiler.annotation_col_map)
        elif queryset._iterable_class is FlatValuesListIterable:
            self.make = itemgetter(0)

    def rows(self, given: Sequence[Sequence[Any]]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        parameters = [
            _adapted(given[each[0]][each[1]], connection) if type(each) is tuple else each
            for each in self.parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, parameters)
            rows = [list(row) for row in cursor.fetchall()]
        for row in rows:
            for index, column, convert in self.converters:
                if row[index] is not None:
                    row[index] = convert(row[index], column, connection)
        return [self.make(row) for row in rows]


def _maker(
    about: dict[str, Any], columns: Sequence[Any], annotations: dict[str, int]
) -> Callable[[list[Any]], Any]:
    """Makes an instance and those selected with it as unpickling does, without `__init__`."""
    model = about["model"]
    places = {columns[index].target.attname: index for index in about["select_fields"]}
    pk, places = places[model._meta.pk.attname], places | annotations
    related = [(each, _maker(each, columns, {})) for each in about.get("related_klass_infos", ())]

    def make(row: list[Any]) -> Any:
        if row[pk] is None:
            return None
        instance = object.__new__(model)
        vars(instance).update({name: row[index] for name, index in places.items()})
        instance._state = state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        for link, make_other in related:
            link["local_setter"](instance, other := make_other(row))
            if other is not None:
                link["remote_setter"](other, instance)
        return instance

    return make


def _decoded(text: str, column: object, connection: object) -> Any:
    return json.decode(text)


def _padded(value: object) -> list[Any]:
    if isinstance(value, (str, int, UUID)) or not isinstance(value, Collection):
        return [value]
    # Nothing is "in" a list for the sake of a NULL.
    return [*value, *[None] * ((1 << max(len(value) - 1, 0).bit_length()) - len(value))]


def _adapted(value: Any, connection: BaseDatabaseWrapper) -> Any:
    if isinstance(value, UUID):
        return value if connection.features.has_native_uuid_field else value.hex
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value
