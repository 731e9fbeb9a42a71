"""Backups in one format for both databases, so that restoring one also moves a site.

A backup is gzipped JSON Lines: a header with the migrations applied, then for each table a line
that names it and its columns followed by a list for each row, then a line with the row count.
Binary values are in base64. A backup is restored at the schema of its own release and migrated
from there.
"""

import base64
import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import IO, Any
from uuid import UUID

from django.apps.registry import Apps
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils.duration import duration_iso_string

from games.ops.whole_files import whole_file

FORMAT = 1
BATCH = 2000


class BadBackup(Exception):
    pass


def write_backup(file: Path) -> int:
    """Writes the whole site to a file, and returns the number of rows.

    The file appears only once it is whole and on the disk.
    """
    file.parent.mkdir(parents=True, exist_ok=True)
    with (
        whole_file(file) as draft,
        gzip.open(draft, "wt", compresslevel=3) as out,
        _one_instant(),
    ):
        return _write_tables(out)


def restore_backup(file: Path) -> int:
    """Loads a backup, all of it or none, and returns the number of rows."""
    # Read through once first: gzip finds damage only at the end, after garbled rows.
    for _ in _read_lines(file):
        pass
    try:
        return _restore(file)
    except (
        LookupError,
        TypeError,
        ValueError,
        ValidationError,
        DataError,
        IntegrityError,
    ) as error:
        raise BadBackup(f"{file} is damaged ({error}).") from None


def _restore(file: Path) -> int:
    lines = _read_lines(file)
    header = next(lines, None)
    if not isinstance(header, dict) or "migrations" not in header:
        raise BadBackup(f"{file} is not a backup of this site.")
    executor = MigrationExecutor(connection)
    wanted = {(app, name) for app, name in header["migrations"]}
    if header.get("format") != FORMAT or not wanted <= set(executor.loader.graph.nodes):
        raise BadBackup("the backup comes from a newer release; upgrade first.")
    if not set(executor.loader.applied_migrations) <= wanted or _has_players():
        raise BadBackup("this database is in use; restore into a new one.")
    executor.migrate(
        sorted(wanted - set(executor.loader.applied_migrations)), plan=_plan(executor, wanted)
    )
    tables = _tables(executor.loader.project_state(sorted(wanted)).apps)
    with transaction.atomic(), connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
        rows = _load_tables(lines, tables)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    call_command("migrate", interactive=False, verbosity=0)
    return rows


@contextmanager
def _one_instant() -> Iterator[None]:
    """A read-only snapshot. `atomic` would take SQLite's write lock and stop play."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _tables(apps: Apps) -> dict[str, type[models.Model]]:
    found = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in found if not model._meta.proxy}


def _write_tables(out: IO[str]) -> int:
    loader = MigrationExecutor(connection).loader
    applied = sorted(set(loader.applied_migrations) & set(loader.graph.nodes))
    print(json.dumps({"format": FORMAT, "migrations": applied}), file=out)
    count = 0
    for table, model in _tables(loader.project_state(applied).apps).items():
        columns = [field.attname for field in model._meta.fields]
        print(json.dumps({"table": table, "columns": columns}), file=out)
        ordered = model._default_manager.order_by("pk").values_list("pk", *columns)
        batch = list(ordered[:BATCH])
        while batch:
            out.writelines(json.dumps(row[1:], default=_as_text) + "\n" for row in batch)
            count += len(batch)
            batch = list(ordered.filter(pk__gt=batch[-1][0])[:BATCH])
    print(json.dumps({"rows": count}), file=out)
    return count


def _as_text(value: object) -> str:
    """The form that the value's field reads back. Any other type would not survive."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, date | time | UUID | Decimal):
        return str(value)
    raise BadBackup(f"a backup can't hold a value of type {type(value).__name__}.")


def _from_text(field: Any, value: object) -> object:
    """Decodes a binary or duration value. The other fields convert text as they are saved."""
    is_encoded = isinstance(field, models.BinaryField | models.DurationField)
    return field.to_python(value) if is_encoded else value


def _read_lines(file: Path) -> Iterator[Any]:
    try:
        with gzip.open(file, "rt") as lines:
            yield from map(json.loads, lines)
    except (gzip.BadGzipFile, EOFError, ValueError, zlib.error) as error:
        raise BadBackup(f"{file} is damaged, or is not a backup ({error}).") from None


def _has_players() -> bool:
    if "games_player" not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM games_player LIMIT 1")
        return cursor.fetchone() is not None


def _plan(executor: MigrationExecutor, wanted: set[tuple[str, str]]) -> list[Any]:
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return [step for step in everything if (step[0].app_label, step[0].name) in wanted]


def _load_tables(lines: Iterator[Any], tables: dict[str, type[models.Model]]) -> int:
    count, pending = 0, list[models.Model]()
    model, fields = models.Model, list[Any]()
    for line in lines:
        if pending and (isinstance(line, dict) or len(pending) == BATCH):
            model._default_manager.bulk_create(pending)
            count, pending = count + len(pending), []
        if isinstance(line, list):
            cells = zip(fields, line, strict=True)
            pending.append(model(**{f.attname: _from_text(f, value) for f, value in cells}))
        elif "table" in line:
            model = tables[line["table"]]
            by_column = {field.attname: field for field in model._meta.fields}
            fields = [by_column[column] for column in line["columns"]]
            for field in fields:
                # Or saving would put the time of the restore in place of the stored one.
                field.auto_now = field.auto_now_add = False
        elif line["rows"] == count and next(lines, None) is None:
            return count
    raise BadBackup("the backup is cut short.")
