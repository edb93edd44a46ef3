"""Pieces by their sides: jigsaws of unknown size, and edge-matching puzzles. See ``docs/jigsaw.md``."""

from dovetile.jigsaw.answers import AmbiguousJigsaw, ImpossibleJigsaw, PartialAssembly, StoppedJigsaw
from dovetile.jigsaw.cutting import cut
from dovetile.jigsaw.pieces import FLAT, JigsawPiece, OrientedPiece
from dovetile.jigsaw.puzzle import EdgePuzzle
from dovetile.jigsaw.solve_by_cost import fit_jigsaw
from dovetile.jigsaw.solve_by_match import solve_jigsaw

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
    "fit_jigsaw",
    "solve_jigsaw",
]
