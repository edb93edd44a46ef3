"""Checkpoints that earlier releases wrote, kept as SQL text."""

import sqlite3
from contextlib import closing
from pathlib import Path


def stored(name):
    """The bytes of a checkpoint."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((Path(__file__).parent / "stored" / f"{name}.sql").read_text())
        return database.serialize()
