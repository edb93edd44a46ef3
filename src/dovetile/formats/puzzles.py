"""A puzzle from the bytes of any file that holds one."""

from __future__ import annotations

from collections.abc import Callable

from dovetile.errors import InputError
from dovetile.formats import documents, puzzle_file
from dovetile.formats.files import decode, reading
from dovetile.packing import Puzzle


def parse_puzzle(
    data: bytes,
    name: str,
    *,
    problem: int | str | None = None,
    notice: Callable[[str], object] = lambda message: None,
) -> Puzzle:
    """The content decides the format. ``name`` is for messages; ``notice`` hears what a user should know."""
    with reading(name):
        if problem not in (None, 1, "1"):
            raise InputError("only a BurrTools file holds several problems")
        document = documents.parse(decode(data), name)
        return puzzle_file.from_dict(document.content, document.line_of)
