"""INSERT and UPDATE for one table. Like the ORM's bulk methods, they send no signals."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from msgspec import json

from common.prepared.arguments import UnsupportedQueryError

# Turns a field's value, other than None, into what the database takes.
Adapter = Callable[[Any, BaseDatabaseWrapper], Any]


def insert(rows: Sequence[models.Model]) -> None:
    """As `bulk_create`, but the rows do not learn their primary keys."""
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    sql, names, adapters = _insert_sql(type(rows[0]))
    values = [_adapted([getattr(row, n) for n in names], adapters, connection) for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(sql, values)


def update(model: type[models.Model], where: Mapping[str, Any], **changes: Any) -> bool:
    """As `filter(**where).update(**changes)` with plain values. Says whether any row matched."""
    if None in where.values():
        raise UnsupportedQueryError("A prepared update cannot match on None.")
    if any(hasattr(value, "resolve_expression") for value in changes.values()):
        raise UnsupportedQueryError("A prepared update takes plain values, and no expressions.")
    connection = connections[DEFAULT_DB_ALIAS]
    sql, adapters = _update_sql(model, tuple(changes), tuple(where))
    with connection.cursor() as cursor:
        cursor.execute(sql, _adapted([*changes.values(), *where.values()], adapters, connection))
        return bool(cursor.rowcount)


def _adapted(values: list[Any], adapters: list[Adapter], connection: BaseDatabaseWrapper) -> Any:
    pairs = zip(values, adapters, strict=True)
    return [None if value is None else adapt(value, connection) for value, adapt in pairs]


def _adapter(field: "models.Field[Any, Any]") -> Adapter:
    if isinstance(field, models.JSONField):
        return lambda value, connection: json.encode(value).decode()
    if isinstance(field, models.CharField):
        return lambda value, connection: str(value)
    if isinstance(field, models.IntegerField):
        return lambda value, connection: int(value)
    return field.get_db_prep_save


@cache
def _insert_sql(model: type[models.Model]) -> tuple[str, list[str], list[Adapter]]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    if any(getattr(f, "auto_now", False) or getattr(f, "auto_now_add", False) for f in fields):
        raise UnsupportedQueryError("A prepared insert does not fill in auto_now fields.")
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places})'
    return sql, [field.attname for field in fields], [*map(_adapter, fields)]


@cache
def _update_sql(
    model: type[models.Model], changed: tuple[str, ...], matched: tuple[str, ...]
) -> tuple[str, list[Adapter]]:
    fields = {field.name: field for field in model._meta.concrete_fields}

    def equal(names: Iterable[str]) -> list[str]:
        return [f'"{fields[name].column}" = %s' for name in names]

    table, changes, where = model._meta.db_table, equal(changed), equal(matched)
    sql = f'UPDATE "{table}" SET {", ".join(changes)} WHERE {" AND ".join(where)}'
    return sql, [_adapter(fields[name]) for name in (*changed, *matched)]
