"""Has the C library hand freed memory back, rather than keep some for each thread that has run."""

import ctypes
import platform

_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8


def keep_little() -> None:
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        # Left alone, this rises to the size of the last solver table that was freed.
        mallopt(_M_MMAP_THRESHOLD, 4 << 20)
        mallopt(_M_ARENA_MAX, 2)
