"""Queries that the ORM compiles once, for what runs on every move.

The ORM takes ten times as long to build a small query as the database takes to answer it.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date, datetime
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar, cast
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, QuerySet
from django.db.models.query import (  # type: ignore[attr-defined]
    FlatValuesListIterable,
    ModelIterable,
    get_related_populators,
)

P = ParamSpec("P")
T = TypeVar("T")

# A list is padded to a power of two, so that few forms of a query are kept. Longer ones are rare.
LONGEST_LIST = 512


def prepared(build: Callable[P, QuerySet[Any, T]]) -> Callable[P, list[T]]:
    """Make a function that returns a queryset return its rows instead, compiling it only once.

    `build` is given stand-ins, so it may only hand its arguments to `filter`, and never look at
    them. They are positional: numbers, text, dates, UUIDs, or collections of those for `__in`.
    None of them is checked against its column, so none may come raw from a request.
    """
    stand_in = cast(Callable[..., QuerySet[Any, T]], build)

    @cache
    def compiled(lengths: tuple[int | None, ...]) -> _Select:
        return _Select(stand_in(*(_Slot(*each) for each in enumerate(lengths))))

    @wraps(build)
    def run(*values: Any) -> list[T]:
        lengths = tuple(map(_padded_length, values))
        if any(length and length > LONGEST_LIST for length in lengths):
            return list(stand_in(*values))
        given = [
            # Nothing is ever "in" a list of NULL.
            [*value] or [None] if length else [value]
            for value, length in zip(values, lengths, strict=True)
        ]
        return compiled(lengths).rows(given)

    return cast(Callable[P, list[T]], run)


def insert(rows: Sequence[models.Model]) -> None:
    """As `bulk_create`, but the rows do not learn their primary keys."""
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert_sql(type(rows[0]))
    values = [
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(sql, values)


def update(model: type[models.Model], where: Mapping[str, Any], **changes: Any) -> bool:
    """As `filter(**where).update(**changes)` with plain values. Says whether any row matched."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update_sql(model, tuple(changes), tuple(where))
    given = zip(fields, [*changes.values(), *where.values()], strict=True)
    with connection.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(value, connection) for field, value in given])
        return bool(cursor.rowcount)


class _Slot(Expression):
    """Stands for one argument. In the compiled query's parameters it is (argument, item)."""

    def __init__(self, argument: int, length: int | None) -> None:
        super().__init__(output_field=models.Field())
        self.argument, self.length = argument, length

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        places = [(self.argument, item) for item in range(self.length or 1)]
        return f"({', '.join(['%s'] * len(places))})", places


class _Select:
    """What the ORM works out before it runs a query, kept for the next time."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        selected = compiler.select[: compiler.col_count]
        self.converters = compiler.get_converters([column for column, *_ in selected])
        self.make: Callable[[list[Any]], Any] = tuple
        if queryset._iterable_class is ModelIterable:
            self.make = _instance_maker(compiler)
        elif queryset._iterable_class is FlatValuesListIterable:
            self.make = lambda row: row[0]

    def rows(self, given: Sequence[Sequence[Any]]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        parameters = [
            _adapted(given[each[0]][each[1] % len(given[each[0]])], connection)
            if type(each) is tuple
            else each
            for each in self.parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, parameters)
            rows = [list(row) for row in cursor.fetchall()]
        for index, (converters, column) in self.converters.items():
            for convert in converters:
                for row in rows:
                    row[index] = convert(row[index], column, connection)
        return [self.make(row) for row in rows]


def _instance_maker(compiler: Any) -> Callable[[list[Any]], models.Model]:
    model, own = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    names = [compiler.select[index][0].target.attname for index in own]
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)
    annotations = compiler.annotation_col_map

    def make(row: list[Any]) -> models.Model:
        instance: models.Model = model.from_db(DEFAULT_DB_ALIAS, names, row[own[0] : own[-1] + 1])
        for each in related:
            each.populate(row, instance)
        for name, index in annotations.items():
            setattr(instance, name, row[index])
        return instance

    return make


def _padded_length(value: object) -> int | None:
    if isinstance(value, str) or not isinstance(value, Collection):
        return None
    return 1 << max(len(value) - 1, 0).bit_length()


def _adapted(value: Any, connection: BaseDatabaseWrapper) -> Any:
    if isinstance(value, UUID):
        return value if connection.features.has_native_uuid_field else value.hex
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value


@cache
def _insert_sql(model: type[models.Model]) -> tuple[str, list["models.Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places})', fields


@cache
def _update_sql(
    model: type[models.Model], changed: tuple[str, ...], matched: tuple[str, ...]
) -> tuple[str, list["models.Field[Any, Any]"]]:
    fields = {field.name: field for field in model._meta.concrete_fields}

    def equal(names: Iterable[str]) -> list[str]:
        return [f'"{fields[name].column}" = %s' for name in names]

    table, changes, where = model._meta.db_table, equal(changed), equal(matched)
    sql = f'UPDATE "{table}" SET {", ".join(changes)} WHERE {" AND ".join(where)}'
    return sql, [fields[name] for name in (*changed, *matched)]
