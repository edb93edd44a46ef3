"""Periodic tilings: a patch of tiles, repeated along a lattice."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from dovetile.errors import InputError
from dovetile.geometry.cells import Cells, Coordinates
from dovetile.geometry.grid import Grid
from dovetile.geometry.shapes import Polyform, Polyomino, Shape
from dovetile.plane import checks
from dovetile.plane.lattices import Lattice, Vector
from dovetile.results import Drawable
from dovetile.search.budget import Budget, paced

Copy = tuple[int, int, int]  # a tile of a tiling: its number in the patch, and how far it is moved


@dataclass(frozen=True)
class Tiling(Drawable):
    """The tiles of ``patch``, moved by every whole combination of the two ``vectors``, cover the plane once.

    Each tile is its cells. The first is ``shape`` itself.
    """

    shape: Shape
    vectors: tuple[Vector, Vector]
    patch: tuple[Cells, ...]

    def verify(self) -> bool:
        """Whether that is so, and every tile is a copy of the shape."""
        grid = self.shape.grid
        copies = checks.are_copies(grid, self.shape.cells, self.patch)
        return copies and checks.tiles_plane(grid, self.vectors, self.patch)

    @cached_property
    def _lattice(self) -> Lattice:
        return Lattice.spanned(self.vectors)

    @cached_property
    def _homes(self) -> dict[Coordinates, Copy]:
        residue = self._lattice.residue
        return {residue(cell): (n, cell[0], cell[1]) for n, tile in enumerate(self.patch) for cell in tile}

    def _copy_at(self, cell: Coordinates) -> Copy:
        number, x, y = self._homes[self._lattice.residue(cell)]
        return number, cell[0] - x, cell[1] - y


def tiling_on(shape: Shape, lattice: Lattice, patch: Sequence[Cells] = ()) -> Tiling:
    """The tiling by that patch, or by the shape alone."""
    return Tiling(shape, lattice.shortest_vectors(shape.grid), tuple(patch) or (shape.cells,))


def flat_grid(grid: Grid) -> Grid:
    if grid.solid:
        raise InputError(f"only flat shapes tile the plane, and the {grid.name} grid is solid")
    return grid


def flat_shape(given: Shape | str | Iterable[str]) -> Shape:
    """A user's shape, or drawing of squares, as a shape that might tile the plane."""
    shape = given if isinstance(given, Polyform) else Polyomino(given)
    flat_grid(shape.grid)
    if not shape:
        raise InputError("the shape has no cells")
    return shape


def is_connected(shape: Shape, budget: Budget) -> bool:
    grid = shape.grid
    left, reached = set(shape[1:]), [shape[0]]
    for cell in paced(reached, budget):
        found = left.intersection(grid.neighbours(cell))
        left -= found
        reached += found
    return not left


def touching_steps(grid: Grid) -> list[list[Coordinates]]:
    """For each kind of cell at the origin, the other cells that share a corner with it."""
    near = grid.shifted(grid.box((3, 3)), (-1, -1))
    return [
        [cell for cell in near if cell != home and set(grid.corners(cell)) & set(grid.corners(home))]
        for home in grid.box((1, 1))
    ]
