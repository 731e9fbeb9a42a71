"""What the compiled loops share."""

import zlib
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Shorts = NDArray[np.int16]
Floats = NDArray[np.float64]

T = TypeVar("T")
Work = Generator[int, None, T]
"""A computation in slices of some milliseconds, each yielding how many positions it visited."""

F = TypeVar("F", bound=Callable[..., Any])

_GOLDEN = 0x9E3779B97F4A7C15
_SOURCES = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))


def compiled(function: F) -> F:
    # Numba checks only a function's own file, so it would keep stale copies of what the function
    # calls in the others. It files its cache under this name.
    function.__qualname__ += f"_{_SOURCES:08x}"
    return cast(F, numba.njit(nogil=True, cache=True, error_model="numpy")(function))


@compiled
def count_bits(pattern: int) -> int:
    # LLVM recognises this loop, and emits one instruction.
    count = 0
    while pattern:
        pattern &= pattern - 1
        count += 1
    return count


@compiled
def scatter(value: int, size: int) -> int:
    """A well-mixed number below `size`, itself below 2**32."""
    mixed = np.uint64(value ^ (value >> 29)) * np.uint64(_GOLDEN)
    return int(np.int64((mixed >> np.uint64(32)) * np.uint64(size) >> np.uint64(32)))


@compiled
def look_up(table: Ints, pattern: int) -> int:
    """The sum of a value over the holes of a pattern, given its `geometry.by_column` table."""
    total = 0
    for column in range(7):
        total += table[column, (pattern >> 8 * column) & 127]
    return total
