"""The checkpoint's format, which ``docs/long-runs.md`` describes. Every row carries a checksum."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from decimal import Decimal
from typing import Any, NamedTuple

from dovetile.errors import InputError, quoted
from dovetile.jobs.checkpoints.locks import connect
from dovetile.jobs.ledger import Entry
from dovetile.jobs.questions import KINDS, digest, restored, written
from dovetile.jobs.splitting import Portion
from dovetile.search.tasks import Job, Tally
from dovetile.version import __version__

FORMAT = 1
BUSY_SECONDS = 10
PUT_PART = "INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?, ?, ?, ?)"

_SQLITE = b"SQLite format 3\0"
_APPLICATION = b"Dove"
_SCHEMA = f"""
PRAGMA application_id = {int.from_bytes(_APPLICATION)};
PRAGMA user_version = {FORMAT};
CREATE TABLE run (version TEXT, kind TEXT, title TEXT, problem TEXT, split TEXT, job TEXT, checksum TEXT);
CREATE TABLE parts (
    number INTEGER PRIMARY KEY, part TEXT, share REAL, tally TEXT, rest TEXT, seconds REAL, checksum TEXT
);
"""


class Head(NamedTuple):
    """What never changes. ``problem`` and ``split`` are fingerprints; ``job`` is the job's description."""

    version: str
    kind: str
    title: str
    problem: str
    split: str
    job: str

    @classmethod
    def new(cls, kind: str, title: str, problem: str, job: str, entries: Iterable[Entry]) -> Head:
        return cls(__version__, kind, title, problem, _split_fingerprint(job, entries), job)


def _split_fingerprint(job: str, entries: Iterable[Entry]) -> str:
    return digest(job, *(entry.part.description for entry in entries))


def row_of(head: Head, number: int, entry: Entry) -> tuple[object, ...]:
    tally = {key: str(Decimal(n)) for key, n in sorted(entry.tally.items())}  # str(n) limits the digits
    row = number, *entry.part, written(tally), written(entry.rest), entry.seconds
    return *row, _checksum(head.split, *row)


def _checksum(*values: object) -> str:
    """Floats are only guides, and go in rounded, so that a dump to SQL text and back keeps the checksum."""
    return digest(*(f"{value:.9g}" if isinstance(value, float) else str(value) for value in values))[:16]


def new_file(head: Head, entries: Sequence[Entry]) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_SCHEMA)
        with database:
            database.execute("INSERT INTO run VALUES (?, ?, ?, ?, ?, ?, ?)", (*head, _checksum(*head)))
            database.executemany(PUT_PART, (row_of(head, *numbered) for numbered in enumerate(entries)))
        return database.serialize()


def read(path: str) -> tuple[Head, list[Entry]]:
    """All of a checkpoint, checked. A file that is not ours is never opened as a database."""
    with open(path, "rb") as file:
        header = file.read(100)
    if header.startswith(_SQLITE) and len(header) < 100:
        raise _damaged("it is cut short")
    if not header.startswith(_SQLITE) or header[68:72] != _APPLICATION:
        raise InputError("this is not a Dovetile checkpoint, or its start is damaged")
    if (found := int.from_bytes(header[60:64])) != FORMAT:
        if not found:
            raise _damaged("it has no format version")
        raise InputError(f"this checkpoint has format {found}, which needs a later version of Dovetile")
    try:
        # Open for writing, so that SQLite can undo a save that was cut off.
        with closing(connect(path, "rw", BUSY_SECONDS)) as database:
            database.execute("BEGIN")
            sound = database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
            heads = database.execute("SELECT * FROM run").fetchall()
            rows = database.execute("SELECT * FROM parts ORDER BY number").fetchall()
    except (sqlite3.Error, UnicodeError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise InputError("this checkpoint is in use by another program") from None
        raise _damaged(str(error)[:80]) from None
    if not sound:
        raise _damaged("its pages do not fit together")
    with _understanding():
        return _checked(heads, rows)


def job_of(head: Head, memory: int | None = None) -> Job[Any]:
    with _understanding():
        return restored(head.kind, head.job, memory)


@contextmanager
def _understanding() -> Iterator[None]:
    """For content that passes its checksums, but that no release wrote."""
    try:
        yield
    except InputError:
        raise
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise _damaged(f"its content makes no sense: {quoted(error)}") from None


def _checked(heads: list[tuple[str, ...]], rows: list[tuple[str, ...]]) -> tuple[Head, list[Entry]]:
    if len(heads) != 1 or heads[0][-1] != _checksum(*heads[0][:-1]):
        raise _damaged("its record of the problem fails its checksum")
    head = Head(*heads[0][:-1])
    if head.kind not in KINDS:
        raise InputError(f"a checkpoint of the kind {quoted(head.kind)} needs a later version of Dovetile")
    entries = []
    for *row, checksum in rows:
        if checksum != _checksum(head.split, *row):
            raise _damaged(f"part {quoted(row[0])} fails its checksum")
        _, part, share, tally, rest, seconds = row
        counted = Tally({key: int(Decimal(n)) for key, n in json.loads(tally).items()})
        portions = [Portion(*portion) for portion in json.loads(rest)]
        entries.append(Entry(Portion(part, float(share)), counted, portions, float(seconds)))
    if head.split != _split_fingerprint(head.job, entries):
        raise _damaged("its parts are not those into which the problem was split")
    return head, entries


def _damaged(how: str) -> InputError:
    return InputError(f"this checkpoint is damaged ({how}); it is left as it is")
