"""SQL written once from a model's fields. The ORM takes longer to build a query than to run it."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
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
        with database.cursor() as cursor:
            cursor.execute(self._sql, [id_])
            found = cursor.fetchone()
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


class Columns:
    """Some fields of a model, as parts of a statement and as the values that go with them."""

    def __init__(self, model: type[models.Model], names: Sequence[str]) -> None:
        fields = _fields(model, names)
        columns = _columns(fields)
        is_same = "IS" if connection.vendor == "sqlite" else "IS NOT DISTINCT FROM"
        self.names = ", ".join(columns)
        self.marks = ", ".join(map(_mark, fields))
        self.assigned = ", ".join(f"{column} = %s" for column in columns)
        # With `=`, PostgreSQL may pick a slower index than the primary key.
        self.unchanged = " AND ".join(f"{column} {is_same} %s" for column in columns)
        self._read = attrgetter(*(field.attname for field in fields))
        self._converted = [
            (index, field.get_db_prep_save)
            for index, field in enumerate(fields)
            if not isinstance(getattr(field, "target_field", field), _PLAIN)
        ]

    def values(self, row: object, database: Any) -> list[Any]:
        values = list(self._read(row))
        for index, convert in self._converted:
            if values[index] is not None:
                values[index] = convert(values[index], database)
        return values


def _mark(field: Any) -> str:
    """Returns a placeholder, with the type that PostgreSQL needs in a list of rows."""
    if connection.vendor == "sqlite":
        return "%s"
    # Text is not cast to its column's length, which would cut it short in silence.
    return f"%s::{'text' if isinstance(field, models.CharField) else field.db_type(connection)}"


def _fields(model: type[models.Model], names: Sequence[str] = ()) -> list[Any]:
    """Returns the named fields, or all of them if none is named."""
    return [model._meta.get_field(name) for name in names] or list(model._meta.concrete_fields)


def _columns(fields: Iterable[Any]) -> list[str]:
    return [_quote(field.column) for field in fields]
