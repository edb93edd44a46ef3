"""Plain, slow answers to check the kernel against."""

from functools import cache

from dovetile.geometry.grids import GRIDS
from dovetile.geometry.outlines import boundaries
from dovetile.geometry.shapes import shape_on
from dovetile.plane.counting import CensusJob
from dovetile.search.budget import Budget


@cache
def family(grid, cells):
    """The entries of a census."""
    entries = []
    CensusJob(cells, grid).listed(Budget(threads=1), entries.append)
    return entries


def grown(grid, choices):
    """A connected shape, with one more cell for each of these numbers."""
    grid = GRIDS[grid]
    cells = [(0,) * grid.arity]
    for choice in choices:
        free = sorted({near for cell in cells for near in grid.neighbours(cell)} - set(cells))
        cells.append(free[choice % len(free)])
    return shape_on(grid, cells)


def scaled(shape, times):
    """A polyomino with each cell made a square of cells."""
    steps = [(i, j) for i in range(times) for j in range(times)]
    return shape_on(shape.grid, [(x * times + i, y * times + j) for x, y in shape for i, j in steps])


def first_coronas(shape):
    """The cells of every patch that is the shape and one corona."""
    grid = shape.grid
    corners = {corner for cell in shape for corner in grid.corners(cell)}
    around = grid.shifted(grid.box((shape.columns + 2, shape.rows + 2)), (-1, -1))
    halo = [cell for cell in around if cell not in shape and corners & set(grid.corners(cell))]
    ways = {
        cell: [
            frozenset(grid.shifted(way, grid.offset(own, cell)))
            for way in grid.orientations(shape.cells, "flip")
            for own in way
            if grid.kind(own) == grid.kind(cell)
        ]
        for cell in halo
    }

    def complete(patch, ways):
        ways = {
            cell: [t for t in tiles if patch.isdisjoint(t)]
            for cell, tiles in ways.items()
            if cell not in patch
        }
        if not ways:
            yield patch
        for tile in min(ways.values(), key=len, default=[]):
            yield from complete(patch | tile, ways)

    return complete(frozenset(shape), ways)


def heesch_up_to_one(shape):
    """The two Heesch numbers, each cut off at 1."""
    hh = 0
    for patch in first_coronas(shape):
        hh = 1
        if len(boundaries(shape.grid, patch)) == 1:
            return 1, 1
    return 0, hh
