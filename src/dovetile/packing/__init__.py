"""Pieces into a region."""

from typing import TYPE_CHECKING

from dovetile.packing.answers import Answer, Counts, Placement, Reason
from dovetile.packing.pieces import Piece
from dovetile.packing.puzzle import Puzzle
from dovetile.packing.tiling import tile_polyominoes

__all__ = ["Answer", "Counts", "Piece", "Placement", "Puzzle", "Reason", "generate", "tile_polyominoes"]

if TYPE_CHECKING:
    from dovetile.packing.generating import generate
else:

    def __getattr__(name: str) -> object:
        if name == "generate":  # imported late, since it brings the planner
            from dovetile.packing.generating import generate

            return generate
        raise AttributeError(f"module 'dovetile.packing' has no attribute {name!r}")
