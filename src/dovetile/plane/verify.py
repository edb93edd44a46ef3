"""Checkers for the evidence. They use the geometry alone, and nothing of the searches."""

from collections.abc import Iterable, Sequence

from dovetile.geometry.cells import Coordinates
from dovetile.geometry.grid import Grid
from dovetile.geometry.outlines import boundaries

Tiles = Sequence[Sequence[Coordinates]]


def are_copies(grid: Grid, shape: Sequence[Coordinates], tiles: Tiles) -> bool:
    others = [tile for tile in tiles if tile != shape]
    return not others or set(map(grid.normalised, others)) <= set(grid.orientations(shape, "flip"))


def tiles_plane(grid: Grid, vectors: Sequence[Sequence[int]], patch: Tiles) -> bool:
    """Whether the patch has the area of the vectors' parallelogram, and no two cells a lattice step apart."""
    (a, b), (c, d) = vectors
    area = abs(a * d - b * c)
    cells = [cell for tile in patch for cell in tile]
    if not area or len(cells) != area * grid.kinds:
        return False
    # By Cramer's rule, these are a cell's place along each vector, in steps of 1 / area.
    return len(cells) == len({((x * d - y * c) % area, (y * a - x * b) % area, *t) for x, y, *t in cells})


def surrounds(grid: Grid, coronas: Sequence[Tiles], outer_holes: bool) -> bool:
    """Whether each corona after the first, which is one tile, covers every cell that touches those before."""
    patch = set(coronas[0][0])
    for number, corona in enumerate(coronas[1:], 1):
        corners = _corners(grid, patch)
        for tile in corona:
            if not patch.isdisjoint(tile) or corners.isdisjoint(_corners(grid, tile)):
                return False
            patch.update(tile)
        loops = boundaries(grid, patch)
        if any(not corners.isdisjoint(loop) for loop in loops):
            return False
        if len(loops) > 1 and not (outer_holes and number == len(coronas) - 1):
            return False
    return len(coronas[0]) == 1


def _corners(grid: Grid, cells: Iterable[Coordinates]) -> set[tuple[int, int]]:
    return {corner for cell in cells for corner in grid.corners(cell)}
