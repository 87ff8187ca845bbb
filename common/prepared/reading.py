"""SELECTs that the ORM builds once. This leans on its compiler, which is not a public interface."""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import QuerySet
from django.db.models.base import ModelState
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable
from msgspec import json

from common.prepared.arguments import (
    Argument,
    Parameter,
    UnsupportedQueryError,
    bind,
    is_list,
    padded,
)

P = ParamSpec("P")
T = TypeVar("T")

# A longer list, like an empty one or a None, is left to the ORM.
MAX_LIST_LENGTH = 512
# Every prepared query, for the test that compares each with the ORM.
QUERIES: list[Callable[..., list[Any]]] = []


def prepared(build: Callable[P, QuerySet[Any, T]]) -> Callable[P, list[T]]:
    """Make a function that returns a queryset return its rows instead, compiling it only once.

    `build` is given placeholders, which it may only hand to `filter`: single values for `=`, `<`
    and `>`, and collections for `__in`. The rows are instances or `values_list` rows. Any other
    form raises UnsupportedQueryError. A number is not checked against its column's range, so none
    may come raw from a request.
    """
    with_any = cast(Callable[..., QuerySet[Any, T]], build)

    @cache
    def compiled(*lengths: int | None) -> _Select:
        return _Select(with_any(*(Argument(*each) for each in enumerate(lengths))))

    @wraps(build)
    def run(*values: Any) -> list[T]:
        given = [padded(value) if is_list(value) else (value,) for value in values]
        if not all(0 < len(each) <= MAX_LIST_LENGTH and None not in each for each in given):
            return list(with_any(*values))
        return compiled(*(len(each) if type(each) is list else None for each in given)).rows(given)

    QUERIES.append(run)
    return cast(Callable[P, list[T]], run)


class _Select:
    """What the ORM works out before it runs a query, kept for the next time."""

    def __init__(self, queryset: Any) -> None:
        query, shape = queryset.query, queryset._iterable_class
        if shape not in (ModelIterable, ValuesListIterable, FlatValuesListIterable):
            raise UnsupportedQueryError("The rows must be instances, or plain values_list rows.")
        if queryset._prefetch_related_lookups or queryset._known_related_objects:
            raise UnsupportedQueryError("Related objects must come by select_related().")
        if query.extra or query.combinator or query.select_for_update:
            raise UnsupportedQueryError("extra(), union() and select_for_update() need the ORM.")
        bind(query.where)
        compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        self.width = compiler.col_count
        columns = [column for column, *_ in compiler.select[: self.width]]
        self.converters = [
            (index, column, _decoded if _is_json_column(column) else each)
            for index, (converters, column) in compiler.get_converters(columns).items()
            for each in converters
        ]
        self.make: Callable[[list[Any]], Any] = tuple
        if shape is ModelIterable:
            self.make = _maker(compiler.klass_info, columns, compiler.annotation_col_map)
        elif shape is FlatValuesListIterable:
            self.make = itemgetter(0)

    def rows(self, given: Sequence[Sequence[Any]]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        parameters = [
            each.column.get_db_prep_value(given[each.argument][each.item], connection)
            if type(each) is Parameter
            else each
            for each in self.parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, parameters)
            rows = [list(row[: self.width]) for row in cursor.fetchall()]
        for row in rows:
            for index, column, convert in self.converters:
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


def _is_json_column(column: Any) -> bool:
    return isinstance(getattr(column, "target", None), models.JSONField)


def _decoded(text: str | None, column: object, connection: object) -> Any:
    return None if text is None else json.decode(text)
