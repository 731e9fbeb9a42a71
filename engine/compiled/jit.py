"""How a solver's hot code is compiled."""

from collections.abc import Callable, Iterator
from hashlib import sha256
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import extending
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Bytes = NDArray[np.uint8]
F = TypeVar("F", bound=Callable[..., Any])

_numba: Any = numba
_extending: Any = extending


def inlined(function: F) -> F:
    """A small function that kernels take into their own code, and that Python can call too."""
    return cast(F, _extending.register_jitable(_nrt=False, forceinline=True)(function))


def shared(function: F) -> F:
    """Like `inlined`, for a function too large to copy into each caller."""
    return cast(F, _extending.register_jitable(_nrt=False)(function))


def kernel(function: F) -> F:
    """An entry point that runs without the GIL. It can't allocate: the caller lends it arrays."""
    # numba checks only the kernel's own file for edits, so name the cache after its callees too.
    digest = sha256(repr(list(_ingredients(function, set()))).encode()).hexdigest()
    function.__qualname__ += "_" + digest[:12]
    return cast(F, _numba.njit(nogil=True, cache=True, _nrt=False)(function))


def _ingredients(function: Any, seen: set[Any]) -> Iterator[object]:
    code = function.__code__
    yield code.co_code, code.co_consts, code.co_names
    for value in map(function.__globals__.get, code.co_names):
        if isinstance(value, int | tuple):
            yield value
        elif isinstance(value, FunctionType) and value not in seen:
            seen.add(value)
            yield from _ingredients(value, seen)


def count(mask: int) -> int:
    return int(mask).bit_count()


def lowest(mask: int) -> int:
    """The index of the lowest set bit."""
    return int(mask & -mask).bit_length() - 1


def _ctpop(context: Any, mask: Any) -> Any:
    return numba.int64(numba.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _cttz(context: Any, mask: Any) -> Any:
    def emit(target: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.cttz(args[0], target.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), emit


def _compile_as(function: Callable[[int], int], instruction: Any) -> None:
    intrinsic = _extending.intrinsic(instruction)
    _extending.overload(function, jit_options={"forceinline": True})(
        lambda mask: lambda mask: intrinsic(mask)
    )


_compile_as(count, _ctpop)
_compile_as(lowest, _cttz)


@inlined
def next_random(seed: int) -> int:
    """The next state of a 31-bit congruential generator, whose high bits are the good ones."""
    return (seed * 1103515245 + 12345) & 0x7FFFFFFF


@inlined
def below(seed: int, limit: int) -> int:
    return (seed * limit) >> 31
