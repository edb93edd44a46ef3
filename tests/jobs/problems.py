"""Problems with published counts: Polyform Puzzler, MacMahon, Myers's tables, OEIS A000170 and A004003."""

import subprocess
import sys
from itertools import product
from pathlib import Path

import dovetile as dt
from dovetile.cover import Problem
from dovetile.formats.puzzles.reader import from_dict
from dovetile.jigsaw import EdgePuzzle, JigsawPiece

EXAMPLES = Path(__file__).parents[2] / "examples"
BEDLAM = EXAMPLES / "bedlam.toml"
BEDLAM_JSON = {"status": "solved", "total": "460464", "up_to_rotation": "19186", "up_to_symmetry": "19186"}
PENTOMINOES = ["--pieces", "pentominoes", "--region", "10x6"]
NONOMINOES = {
    "holes": 37,
    "translation": 213,
    "half_turn": 748,
    "isohedral": 80,
    "anisohedral": 9,
    "non_tiler": 198,
}


def boxed(name, region, **keys):
    return from_dict({"region": region, "pieces": [{"set": name, **keys}]})


def bedlam():
    return dt.load(BEDLAM)


def triple(counts):
    return counts.total, counts.up_to_rotation, counts.up_to_symmetry


def queen_options(n):
    return [[f"r{r}", f"c{c}", f"a{r + c}", f"b{r - c + n}"] for r, c in product(range(n), repeat=2)]


def queens(n):
    options = queen_options(n)
    return Problem(options, secondary=sorted({item for option in options for item in option[2:]}))


def queens_text(n):
    options = queen_options(n)
    primary, secondary = (sorted({item for o in options for item in o[k : k + 2]}) for k in (0, 2))
    return "\n".join(" ".join(line) for line in [[*primary, "|", *secondary], *options])


def macmahon_sides():
    return sorted({min(s[n:] + s[:n] for n in range(4)) for s in product(range(3), repeat=4)})


def macmahon():
    """106,624 layouts."""
    return EdgePuzzle([JigsawPiece(n, s) for n, s in enumerate(macmahon_sides())], size="6x4", frame=0)


def started(*arguments, **options):
    """The command line, in a process of its own."""
    command = [sys.executable, "-m", "dovetile", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)
