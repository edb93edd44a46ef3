"""Pieces by their sides: jigsaws of unknown size, and edge-matching puzzles. See ``docs/jigsaw.md``."""

from dovetile.jigsaw.answers import AmbiguousJigsaw, ImpossibleJigsaw, PartialAssembly, StoppedJigsaw
from dovetile.jigsaw.assemble import solve_jigsaw
from dovetile.jigsaw.cutting import cut
from dovetile.jigsaw.pieces import FLAT, JigsawPiece, OrientedPiece
from dovetile.jigsaw.puzzle import EdgePuzzle

__all__ = [
    "FLAT",
    "AmbiguousJigsaw",
    "EdgePuzzle",
    "ImpossibleJigsaw",
    "JigsawPiece",
    "OrientedPiece",
    "PartialAssembly",
    "StoppedJigsaw",
    "cut",
    "solve_jigsaw",
]
