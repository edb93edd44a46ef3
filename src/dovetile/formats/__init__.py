"""Readers and writers, one module for each file format."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from dovetile.errors import InputError
from dovetile.words import quoted

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle


def load(path: str | os.PathLike[str], *, problem: int | str | None = None) -> Puzzle:
    """The puzzle in a TOML, JSON or BurrTools file.

    ``problem`` picks among a BurrTools file's problems, by name or by number from 1. A file with several
    needs it.
    """
    from dovetile.formats.files import read_bytes, source_name
    from dovetile.formats.puzzles import parse_puzzle

    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"load needs the path of a file, not {quoted(path)}")
    return parse_puzzle(read_bytes(path), source_name(path), problem=problem)
