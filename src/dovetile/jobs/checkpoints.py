"""A checkpoint in use by a run."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from time import monotonic
from typing import Any, Self, TypeAlias

from dovetile.errors import DovetileError, InputError, quoted
from dovetile.formats.files import reading, write_whole
from dovetile.jobs import records
from dovetile.jobs.ledger import Entry
from dovetile.jobs.locks import connect, locked
from dovetile.jobs.records import Head
from dovetile.search.tasks import Job

Path: TypeAlias = "str | os.PathLike[str]"

_FIRST_PAUSE = 0.2
_SHORTEST_PAUSE = 1  # seconds between saves, which grow with the run's age
_LONGEST_PAUSE = 10


def located(path: Path) -> tuple[str, str]:
    """The name to show, and the file that it leads to."""
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(name, str) or name in ("", "-") or "\0" in name:
        raise InputError(f"a checkpoint is the name of a file, not {quoted(path)}")
    real = os.path.realpath(name)
    if os.path.exists(real) and not os.path.isfile(real):
        what = "a folder" if os.path.isdir(real) else "not a regular file"
        raise InputError(f"cannot be a checkpoint: it is {what}", source=name)
    return name, real


@contextmanager
def explaining(name: str, failure: str) -> Iterator[None]:
    """Turn the system's errors into ours, under the file's name."""
    with reading(name):
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"{failure}: {getattr(error, 'strerror', None) or error}") from None


class Checkpoint:
    """Enter it to take the lock, then ``load`` or ``create`` it, and ``save`` as the entries change."""

    def __init__(self, path: Path) -> None:
        self.name, self._path = located(path)
        self._held = ExitStack()
        self._saving: Future[None] | None = None

    def __enter__(self) -> Self:
        with explaining(self.name, "cannot write the checkpoint"):
            if not os.path.isdir(os.path.dirname(self._path)):
                raise InputError("cannot write the checkpoint: its folder does not exist")
            self._held.enter_context(locked(self._path))
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def load(self, problem: str, memory: int | None) -> tuple[Job[Any], str, list[Entry]] | None:
        """The job, its description and its entries, for the problem of this fingerprint. None if no file."""
        with explaining(self.name, "cannot read the checkpoint"):
            if not os.path.exists(self._path) or not os.path.getsize(self._path):
                return None
            head, entries = records.read(self._path)
            if head.problem != problem:
                raise InputError(
                    f"this checkpoint is for another problem, {head.title}, or for this one under other "
                    "rules or with another choice of --total-only or --heesch; it is left as it is"
                )
            job = records.job_of(head, memory)
            self._open(head, entries)
        return job, head.job, entries

    def create(self, head: Head, entries: Sequence[Entry]) -> None:
        """The file appears whole or not at all."""
        with explaining(self.name, "cannot write the checkpoint"):
            with suppress(FileNotFoundError):  # a deleted checkpoint's journal must not be played into this
                os.remove(f"{self._path}-journal")
            write_whole(self._path, records.new_file(head, entries))
            self._open(head, entries)

    def _open(self, head: Head, entries: Sequence[Entry]) -> None:
        self._head, self._saved = head, list(entries)
        self._database = self._held.enter_context(closing(connect(self._path, "rw", records.BUSY_SECONDS)))
        self._edition = self._database.execute("PRAGMA data_version").fetchone()
        self._writer = self._held.enter_context(ThreadPoolExecutor(1, "dovetile-checkpoint"))
        self._opened = monotonic()
        self._due = self._opened + _FIRST_PAUSE

    def save_if_due(self, entries: Sequence[Entry]) -> None:
        """Begin a save, so that the search need not wait for the disk. Raises if the last one failed."""
        now = monotonic()
        if now < self._due or (self._saving and not self._saving.done()):
            return
        if self._saving:
            self._saving.result()
        self._due = now + min(_LONGEST_PAUSE, max(_SHORTEST_PAUSE, (now - self._opened) / 20))
        self._saving = self._writer.submit(self._write, list(entries))

    def save(self, entries: Sequence[Entry]) -> None:
        self._writer.submit(self._write, list(entries)).result()

    def _write(self, entries: list[Entry]) -> None:
        """Write the entries that have changed, all or none. Only the writer's thread comes here."""
        changed = [number for number, entry in enumerate(entries) if entry is not self._saved[number]]
        if not changed:
            return
        rows = [records.row_of(self._head, number, entries[number]) for number in changed]
        try:
            with self._database as database:
                database.execute("BEGIN IMMEDIATE")
                if database.execute("PRAGMA data_version").fetchone() != self._edition:
                    raise sqlite3.OperationalError("another program has changed it")
                database.executemany(records.PUT_PART, rows)
        except sqlite3.Error as error:
            raise DovetileError(f"{self.name}: cannot write the checkpoint ({error})") from None
        self._saved = entries
