"""The stored form of a pack of steps. Packs of this format must stay readable.

One byte gives the format, and the rest is zlib-compressed lines of JSON. Each line lists one
field's values, in the order of `FIELDS`, as like values side by side compress best. Versions,
depths and times (microseconds since 1970) are differences from the one before. The snapshots come
last, a line each, so that one can be read without the others.
"""

import json
import zlib
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import accumulate, pairwise
from typing import Any, NamedTuple


class StepValues(NamedTuple):
    """What a `Step` holds, without the cost of a model."""

    version: int
    depth: int
    action: str
    message_id: str
    automatic: bool
    at: datetime
    snapshot: Any


FORMAT = 1
FIELDS = StepValues._fields
VERSIONS = 500
"""A pack holds the steps from a multiple of this up to the next, so reading one is bounded work."""

_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


def pack(steps: Sequence[tuple[Any, ...]]) -> bytes:
    """Compresses steps, each given as its values of `FIELDS`."""
    versions, depths, actions, ids, automatic, times, snapshots = zip(*steps, strict=True)
    moments = ((at - _EPOCH) // _MICROSECOND for at in times)
    lists = _gaps(versions), _gaps(depths), actions, ids, automatic, _gaps(moments)
    lines = [json.dumps(line, separators=(",", ":")) + "\n" for line in (*lists, *snapshots)]
    squeezer = zlib.compressobj(9)
    # Ids and times are noise, and take fewer bits with a code of their own.
    parts = ["".join(lines[start:end]) for start, end in pairwise((0, 3, 4, 6, None))]
    packed = [squeezer.compress(part.encode()) + squeezer.flush(zlib.Z_BLOCK) for part in parts]
    return b"".join([bytes([FORMAT]), *packed, squeezer.flush()])


def unpack(data: bytes, fields: Sequence[str], versions: range) -> list[tuple[Any, ...]]:
    """Those fields of the steps with those versions. Raises `ValueError` if it is damaged."""
    if data[:1] != bytes([FORMAT]):
        raise ValueError("its pack of steps has an unknown format")
    try:
        lines = zlib.decompress(data[1:]).splitlines()
    except zlib.error as error:
        raise ValueError(f"its pack of steps is damaged ({error})") from None
    stored = accumulate(json.loads(lines[0]))
    rows = [row for row, version in enumerate(stored) if version in versions]
    return list(zip(*(_column(lines, field, rows) for field in fields), strict=True))


def _column(lines: list[bytes], field: str, rows: list[int]) -> list[Any]:
    line = FIELDS.index(field)
    if field == "snapshot":
        return list(json.loads(b"[%b]" % b",".join(lines[line + row] for row in rows)))
    values: list[Any] = json.loads(lines[line])
    if field in ("version", "depth", "at"):
        values = list(accumulate(values))
    if field == "at":
        return [_EPOCH + values[row] * _MICROSECOND for row in rows]
    return [values[row] for row in rows]


def _gaps(numbers: Iterable[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise((0, *numbers))]
