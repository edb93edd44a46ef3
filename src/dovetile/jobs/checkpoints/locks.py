"""One run to a checkpoint.

The lock is SQLite's own, on an empty file beside the checkpoint. It works on every system, dies with its
process, is not inherited by workers, and leaves the checkpoint itself free to be read.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from dovetile.errors import InputError

_PATIENCE_SECONDS = 0.2  # enough for a glance by ``in_use`` to pass


def connect(path: str, mode: str, timeout: float) -> sqlite3.Connection:
    uri = f"{Path(path).as_uri()}?mode={mode}"
    return sqlite3.connect(uri, timeout=timeout, isolation_level=None, check_same_thread=False, uri=True)


@contextmanager
def locked(path: str) -> Iterator[None]:
    lock = f"{path}-lock"
    while True:
        before = _identity(lock)
        with closing(connect(lock, "rwc", _PATIENCE_SECONDS)) as holder:
            try:
                holder.execute("PRAGMA journal_mode = OFF")
                holder.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise InputError("this checkpoint is in use by another run") from None
                if before == _identity(lock):
                    raise
            if before is None or before != _identity(lock):
                continue  # the file is new, or its last holder has just removed it
            try:
                yield
            finally:
                with suppress(OSError):
                    os.remove(lock)
            return


def in_use(path: str) -> bool:
    try:
        with closing(connect(f"{path}-lock", "ro", 0)) as glance:
            glance.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _identity(path: str) -> int | None:
    try:
        return os.stat(path).st_ino
    except FileNotFoundError:
        return None
