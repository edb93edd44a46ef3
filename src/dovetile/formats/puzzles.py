"""A puzzle to and from the bytes of any file that holds one."""

from __future__ import annotations

from collections.abc import Callable

from dovetile.errors import InputError
from dovetile.formats import documents, puzzle_file
from dovetile.formats.files import decode, reading, unpacked
from dovetile.formats.masks import PNG_SIGNATURE
from dovetile.formats.puzzle_writer import to_json, to_toml
from dovetile.packing.puzzle import Puzzle

PUZZLE_ENDINGS = (".toml", ".json", ".xmpuzzle", ".dlx")


def parse_puzzle(
    data: bytes,
    name: str,
    *,
    problem: int | str | None = None,
    notice: Callable[[str], object] = lambda message: None,
) -> Puzzle:
    """The content decides the format. ``name`` is for messages; ``notice`` hears what a user should know."""
    with reading(name):
        if data.startswith(PNG_SIGNATURE):
            raise InputError("a PNG is a region, not a whole puzzle; give it as --region with --pieces")
        text = decode(unpacked(data))
        if text.lstrip().startswith("<"):
            from dovetile.formats.burrtools import from_xml

            return from_xml(text, problem, notice)
        if name.lower().endswith(".xmpuzzle"):
            raise InputError("this is not a BurrTools file, which holds XML")
        if problem not in (None, 1, "1"):
            raise InputError("only a BurrTools file holds several problems")
        document = documents.parse(text, name)
        return puzzle_file.from_dict(document.content, document.line_of)


def puzzle_bytes(puzzle: Puzzle, ending: str) -> bytes:
    """The puzzle as a file with one of ``PUZZLE_ENDINGS``."""
    if ending == ".dlx":
        from dovetile.formats.covers import to_dlx

        return to_dlx(puzzle).encode()
    if ending == ".xmpuzzle":
        from dovetile.formats.burrtools_writer import to_xmpuzzle

        return to_xmpuzzle(puzzle)
    return {".toml": to_toml, ".json": to_json}[ending](puzzle).encode()
