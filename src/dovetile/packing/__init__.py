"""Pieces into a region."""

from dovetile.packing.answers import Answer, Counts, Placement, Reason
from dovetile.packing.pieces import Piece
from dovetile.packing.puzzle import Puzzle
from dovetile.packing.tiling import tile_polyominoes

__all__ = ["Answer", "Counts", "Piece", "Placement", "Puzzle", "Reason", "tile_polyominoes"]
