"""Settings of the server's process. `docs/figures.md` gives what each is worth."""

import ctypes
import gc
import platform

_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8


def hand_back_freed_memory() -> None:
    """Stops the C library from keeping freed memory for each thread that has run: some 100 MB."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        # Left alone, this rises to the size of the last solver table that was freed.
        mallopt(_M_MMAP_THRESHOLD, 4 << 20)
        mallopt(_M_ARENA_MAX, 2)


def collect_garbage_seldom() -> None:
    """Makes the long collections rare, as each pauses all play for over 100 ms."""
    gc.freeze()
    gc.set_threshold(2000, 5, 200)
