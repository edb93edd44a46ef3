"""Squares: (column, row)."""

from dovetile.geometry.grid import Grid

SQUARE = Grid(
    name="square",
    axes=[(1, 0), (0, 1)],
    centres=[(0, 0)],
    steps=[[(0, -1), (1, 0), (0, 1), (-1, 0)]],
    rotations=[((0, -1), (1, 0))],
    reflection=((-1, 0), (0, 1)),
    outlines=[[(0, 0), (1, 0), (1, 1), (0, 1)]],
)
