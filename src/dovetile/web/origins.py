"""A BurrTools file holds more than a puzzle, so a draft that was opened from one remembers its ``origin``.

That has the number of the ``problem``, in words what the file holds ``beyond`` it, and the ``file`` itself.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable

from dovetile.errors import InputError
from dovetile.formats.burrtools import copies
from dovetile.formats.puzzles.any_format import parse_puzzle, puzzle_bytes
from dovetile.packing.model import Model
from dovetile.web.calls import Call, Json
from dovetile.words import joined

_MOST_BYTES = 200_000  # compressed; the file goes with every request, and into the address


def origin_of(data: bytes, text: str, problem: int) -> Json:
    file = copies.whole_copy(data, text)
    kept = {"file": b64encode(file).decode()} if len(file) <= _MOST_BYTES else {}
    return {"problem": problem, "beyond": copies.beyond_puzzle(text, str(problem)), **kept}


def puzzle_file(puzzle: Model, origin: Call, ending: str, notice: Callable[[str], object]) -> bytes:
    """The file that was opened, while it still holds this puzzle; or else a new one, and what that lacks."""
    if ending == ".xmpuzzle" and (kept := origin.get("file", str, "")):
        try:
            file = b64decode(kept, validate=True)
        except ValueError:
            raise InputError("the BurrTools file in this link is damaged") from None
        if parse_puzzle(file, "origin.xmpuzzle", problem=origin.get("problem", int)) == puzzle:
            return file
    if beyond := origin.get("beyond", list, []):
        notice(f"of the BurrTools file that you opened, it leaves out {joined(list(map(str, beyond)))}")
    return puzzle_bytes(puzzle, ending, notice)
