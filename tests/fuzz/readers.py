"""Each reader as a function of bytes, with files to start from. Only ``DovetileError`` may escape one."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import dovetile as dt
from dovetile.formats.answers.claims import parse_claim
from dovetile.formats.covers.any_format import parse_cover
from dovetile.formats.drawings.shapes import parse_cells
from dovetile.formats.files import decode
from dovetile.formats.jigsaws.reader import parse_jigsaw
from dovetile.formats.puzzles.any_format import parse_puzzle, puzzle_bytes
from dovetile.geometry.grids import GRIDS
from dovetile.jobs import status
from dovetile.packing.claims import claim_fault
from dovetile.search.budget import Budget
from tests.formats import test_burrtools, test_drawings, test_puzzle_files
from tests.jobs.samples import stored

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.toml"))


def puzzle(data, problem=None):
    found = parse_puzzle(data, "file", problem=problem)
    for ending in (".toml", ".json"):
        assert parse_puzzle(puzzle_bytes(found, ending), "file") == found


def drawing(data):
    for grid in GRIDS.values():
        with suppress(dt.DovetileError):
            parse_cells(data, "file", grid)


def cover(data):
    parse_cover(data, "file")


def matrix(data):
    parse_cover(data, "file.csv")


def answer(data):
    claim_fault(_ANSWERED, parse_claim(data, "file", _ANSWERED), Budget(threads=1))


def jigsaw(data):
    parse_jigsaw(decode(data))


def checkpoint(data):
    with TemporaryDirectory() as folder:
        Path(folder, "file").write_bytes(data)
        status(Path(folder, "file"))


_COLOURED = """region = "^v^v"
grid = "triangle"
optional = "all"
max_holes = 1
colours = { red = [[0, 0, 0]] }
fits = [["r", "red"]]
labels = { a = [0, 0, 1] }
fixed = [{ piece = "A", cells = [[0, 0, 0], [0, 0, 1]], colours = ["r", ""] }]
pieces = [{ name = "A", shape = "v^", colours = "r#", count = "any" }]
"""
_PUZZLES = [test_puzzle_files.TOML.encode(), _COLOURED.encode(), *(path.read_bytes() for path in EXAMPLES)]
_EXPORTED = parse_puzzle(test_puzzle_files.JSON.replace("turn", "flip").encode(), "file")

_JIGSAW = b"""pieces = [L, R]
Edge order: [North, East, South, West]
L: [FLAT, e1, FLAT, FLAT]
R: [FLAT, FLAT, FLAT, e1c]
match pairs: e1-e1c
"""

_ANSWERED = parse_puzzle(b'region = "5x4"\npieces = ["tetrominoes"]', "file")
_ANSWERS = sorted((Path(__file__).parents[1] / "reasons" / "stored").glob("*.json"))

READERS = {
    "answer": (answer, [path.read_bytes() for path in _ANSWERS]),
    "checkpoint": (checkpoint, [stored(name) for name in ("queens-1", "dominoes-1", "census-1")]),
    "jigsaw": (jigsaw, [_JIGSAW, b"1 2\n0 1 0 0\n0 0 0 1\n"]),
    "toml": (puzzle, _PUZZLES),
    "json": (puzzle, [puzzle_bytes(parse_puzzle(data, "file"), ".json") for data in _PUZZLES[:2]]),
    "xmpuzzle": (
        partial(puzzle, problem=1),
        [test_burrtools.XML.encode(), puzzle_bytes(_EXPORTED, ".xmpuzzle")],
    ),
    "drawing": (drawing, [("A title\n\n# words\n" + text).encode() for text in test_drawings.SPELLINGS]),
    "png": (drawing, [test_drawings.png(mode, 0, 1) for mode in ("1", "L", "P", "RGBA", "I;16")]),
    "cover": (
        cover,
        [
            b"| note\n2:3|a b | x\na x:1\nb\n",
            b"// note\na[1:2] \\\nb\na b\n",
            b"< a:1;2 b > [ x ]\na x:r;\nb;",
        ],
    ),
    "matrix": (matrix, [b"Title,,\n,a,b\nr,1,0\ns,0,1\n", b"1 0\n0 1"]),
}
