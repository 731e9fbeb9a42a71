"""SQL written once from a model's fields. The ORM takes longer to build a query than to run it."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)

_quote = connection.ops.quote_name
_PLAIN = (models.BooleanField, models.CharField, models.FloatField, models.IntegerField)
"""Fields whose values the drivers take as they are."""


class Select(Generic[M]):
    """Reads a row by its id, whole or `only` in part. `lock` holds it for the transaction."""

    def __init__(self, model: type[M], *, only: Sequence[str] = (), lock: bool = False) -> None:
        self._model = model
        table, fields = model._meta.db_table, _fields(model, only)
        self._names = [field.attname for field in fields]
        self._sql = f"SELECT {', '.join(_columns(fields))} FROM {_quote(table)} WHERE id = %s"
        if lock and connection.features.has_select_for_no_key_update:
            self._sql += " FOR NO KEY UPDATE"
        self._converters = [
            (index, convert, column)
            for index, column in enumerate(field.get_col(table) for field in fields)
            for source in (
                connection.ops.get_db_converters(column),
                column.get_db_converters(connection),
            )
            for convert in source
        ]

    def __call__(self, id_: int) -> M | None:
        database = connections[DEFAULT_DB_ALIAS]
        found = _execute(database, self._sql, [id_])
        if found is None:
            return None
        values = list(found)
        for index, convert, column in self._converters:
            values[index] = convert(values[index], column, database)
        # As unpickling does: `__init__` spends its time on defaults and signals.
        row = self._model.__new__(self._model)
        vars(row).update(zip(self._names, values, strict=True))
        row._state = ModelState()
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        return row


class Update(Generic[M]):
    """Saves the named fields of a row."""

    def __init__(self, model: type[M], names: Sequence[str]) -> None:
        self._fields = _fields(model, names)
        changes = ", ".join(f"{column} = %s" for column in _columns(self._fields))
        self._sql = f"UPDATE {_quote(model._meta.db_table)} SET {changes} WHERE id = %s"

    def __call__(self, row: M) -> None:
        _write(self._sql, self._fields, row, row.pk)


class Insert(Generic[M]):
    """Adds a row, without reading its id back."""

    def __init__(self, model: type[M]) -> None:
        self._fields = [field for field in _fields(model) if not field.primary_key]
        columns, marks = ", ".join(_columns(self._fields)), ", ".join("%s" for _ in self._fields)
        self._sql = f"INSERT INTO {_quote(model._meta.db_table)} ({columns}) VALUES ({marks})"

    def __call__(self, row: M) -> None:
        _write(self._sql, self._fields, row)


def _fields(model: type[models.Model], names: Sequence[str] = ()) -> list[Any]:
    """No names means all."""
    return [model._meta.get_field(name) for name in names] or list(model._meta.concrete_fields)


def _columns(fields: Iterable[Any]) -> list[str]:
    return [_quote(field.column) for field in fields]


def _write(sql: str, fields: Iterable[Any], row: models.Model, *more: Any) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    values = []
    for field in fields:
        value = getattr(row, field.attname)
        values.append(
            value if isinstance(field, _PLAIN) else field.get_db_prep_save(value, database)
        )
    _execute(database, sql, [*values, *more])


def _execute(database: Any, sql: str, values: list[Any]) -> Any:
    """The first row of a `SELECT`."""
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchone() if sql.startswith("SELECT") else None
