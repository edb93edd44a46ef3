"""A *cell* is a tuple of integers: its *position* on a lattice and then, on some grids, its *kind*.

A square is (x, y) and a cube (x, y, z). Two triangles share each position, so a triangle is (x, y, kind).
"""

from typing import NamedTuple

Coordinates = tuple[int, ...]
Cells = tuple[Coordinates, ...]
Point = tuple[float, float]  # on screen, with y down


class Cell(NamedTuple):
    """A cell of the square or hexagonal grid. Rows run down.

    Attributes:
        column: Its x.
        row: Its y.

    >>> dt.Cell(2, 5).row
    5
    """

    column: int
    row: int


class Position(Coordinates):
    """A cell or a position as users get it. Where it has just two numbers, a ``Cell`` stands in."""

    __slots__ = ()

    @property
    def column(self) -> int:
        return self[0]

    @property
    def row(self) -> int:
        return self[1]
