"""The boundary of a set of cells, as closed loops."""

from collections.abc import Iterable, Iterator
from math import isfinite
from typing import NamedTuple

from dovetile.errors import InputError, quoted
from dovetile.geometry.cells import Coordinates, Point
from dovetile.geometry.grid import Grid

Corner = tuple[int, int]
Side = tuple[Corner, Corner]


class Loop(NamedTuple):
    """A closed line through ``points``: clockwise on screen round cells, the other way round a hole."""

    points: tuple[Point, ...]


def outlines(
    grid: Grid, cells: Iterable[Coordinates], cell_size: float = 1, origin: Point = (0, 0)
) -> list[Loop]:
    """One loop for each boundary, through its bends only. No loop visits a point twice."""
    if grid.solid and len(grid.layers(cells := list(cells))) > 1:
        raise InputError("outlines are flat, and these cells lie in several layers")
    try:
        left, top = origin
        finite = all(map(isfinite, (cell_size, left, top)))
    except (TypeError, ValueError):
        finite = False
    if not finite:
        raise InputError(f"cell_size is a number and origin is (x, y), not {quoted((cell_size, origin))}")
    if cell_size <= 0:
        raise InputError(f"cell_size must be above 0, not {cell_size!r}")
    return [
        Loop(tuple((left + x * cell_size, top + y * cell_size) for x, y in map(grid.point, _bends(loop))))
        for loop in boundaries(grid, cells)
    ]


def boundaries(grid: Grid, cells: Iterable[Coordinates]) -> list[list[Corner]]:
    """The same loops through every corner on them, each from its first in reading order."""
    following: dict[Side, Side] = {}  # each side of each cell leads to the next side of that cell
    for cell in cells:
        corners = grid.corners(cell)
        sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
        following.update(zip(sides, sides[1:] + sides[:1], strict=True))
    outer = [side for side in following if side[::-1] not in following]
    left = set(outer)
    loops: list[list[Corner]] = []
    for side in outer:
        walk = []
        while side in left:
            left.remove(side)
            walk.append(side[0])
            side = following[side]
            while side[::-1] in following:  # swing round the corner, through the cells that meet there
                side = following[side[1], side[0]]
        loops += map(_from_first, _simple_loops(walk))
    return sorted(loops, key=lambda loop: loop[0][::-1])


def _simple_loops(walk: list[Corner]) -> Iterator[list[Corner]]:
    """Cut a closed walk wherever it meets itself."""
    path: dict[Corner, None] = {}
    for corner in walk + walk[:1]:
        if corner in path:
            loop = [path.popitem()[0]]
            while loop[-1] != corner:
                loop.append(path.popitem()[0])
            yield loop[::-1]
        path[corner] = None


def _from_first(loop: list[Corner]) -> list[Corner]:
    first = loop.index(min(loop, key=lambda corner: corner[::-1]))
    return loop[first:] + loop[:first]


def _bends(loop: list[Corner]) -> list[Corner]:
    triples = zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1], strict=True)
    return [b for a, b, c in triples if (b[0] - a[0]) * (c[1] - b[1]) != (b[1] - a[1]) * (c[0] - b[0])]
