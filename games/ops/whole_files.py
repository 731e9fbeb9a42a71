"""Writes a private file that appears only once it is whole and on the drive."""

import errno
import fcntl
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

_DRAFT_PREFIX = ".klondike-draft-"


@contextmanager
def whole_file(file: Path) -> Iterator[IO[bytes]]:
    """Yields a draft to write to, which becomes the file unless the block fails.

    Where the system allows, the draft has no name, so a killed writer leaves nothing. Elsewhere
    the next writer in that folder deletes what it left.
    """
    _delete_abandoned_drafts(file.parent)
    with ExitStack() as stack:
        folder = os.open(file.parent, os.O_RDONLY)
        stack.callback(os.close, folder)
        name = None
        if (descriptor := _open_unnamed(file.parent)) is None:
            descriptor, path = tempfile.mkstemp(prefix=_DRAFT_PREFIX, dir=file.parent)
            name = Path(path)
            stack.callback(name.unlink, missing_ok=True)
            # The lock ends with the process, and so tells a live draft from an abandoned one.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        draft = stack.enter_context(os.fdopen(descriptor, "wb"))
        yield draft
        draft.flush()
        _flush_to_drive(descriptor)
        if name:
            name.rename(file)
        else:
            os.link(f"/proc/self/fd/{descriptor}", file.name, dst_dir_fd=folder)
        _flush_to_drive(folder)


def _open_unnamed(folder: Path) -> int | None:
    """Returns a new file that can be named later, or None if this file system has no such thing."""
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o600)
    return None


def _delete_abandoned_drafts(folder: Path) -> None:
    for path in folder.glob(f"{_DRAFT_PREFIX}*"):
        with suppress(OSError), path.open("r+b") as draft:
            fcntl.flock(draft, fcntl.LOCK_EX | fcntl.LOCK_NB)
            path.unlink()


def _flush_to_drive(descriptor: int) -> None:
    os.fsync(descriptor)
    # On macOS, that stops at the drive's own cache. Network shares refuse to go further.
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        try:
            fcntl.fcntl(descriptor, full_sync)
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):
                raise
