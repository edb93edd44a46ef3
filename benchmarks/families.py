"""Seeded families of puzzles that have a solution by construction. Pieces and options come shuffled."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from random import Random

import dovetile as dt
from dovetile.cover import Problem
from dovetile.geometry.cells import Coordinates
from dovetile.geometry.grid import Grid
from dovetile.geometry.grids import CUBE, GRIDS, SQUARE
from dovetile.geometry.shapes import shape_on
from dovetile.jigsaw import EdgePuzzle

Case = dt.Puzzle | EdgePuzzle | Problem


def _grown(grid: Grid, room: set[Coordinates], size: int, random: Random) -> list[Coordinates]:
    """Take up to ``size`` joined cells out of the room, starting at its first."""
    cells: list[Coordinates] = []
    edge = [min(room)]
    while edge and len(cells) < size:
        if (cell := edge.pop(random.randrange(len(edge)))) in room:
            room.remove(cell)
            cells.append(cell)
            edge += grid.neighbours(cell)
    return cells


def _puzzle(
    grid: Grid,
    region: Sequence[Coordinates],
    parts: list[list[Coordinates]],
    random: Random,
    optional: Sequence[Coordinates] = (),
) -> dt.Puzzle:
    random.shuffle(parts)
    turned = [shape_on(grid, random.choice(grid.allowed("turn")).apply(part)) for part in parts]
    return dt.Puzzle(region, turned, grid=grid.name, optional=optional or None)


def _cut(grid: Grid, ragged: bool, random: Random) -> dt.Puzzle:
    """A box, or two thirds of one, cut into pieces of at most five to nine cells."""
    side = round((random.randint(60, 160) / grid.kinds) ** (1 / grid.dimension))
    region = grid.box([side + random.randint(-1, 1) for _ in range(grid.dimension)])
    if ragged:
        region = _grown(grid, set(region), 2 * len(region) // 3, random)
    room, size, parts = set(region), random.randint(5, 9), []
    while room:
        parts.append(_grown(grid, room, size, random))
    return _puzzle(grid, region, parts, random)


def _burr(random: Random) -> dt.Puzzle:
    """Sticks that cross in a frame. Each cell that several claim goes to one of them, or stays empty."""
    side, owners = 8, dict[Coordinates, list[int]]()
    sticks = random.sample(list(product(range(3), (1, 3, 5), (1, 3, 5))), random.randint(6, 12))
    for number, (axis, u, v) in enumerate(sticks):
        for cell in product(range(side), (u, u + 1), (v, v + 1)):
            owners.setdefault(cell[axis:] + cell[:axis], []).append(number)
    frame = [cell for cell in CUBE.box([side] * 3) if sum(n in (0, side - 1) for n in cell) > 1]
    parts: list[list[Coordinates]] = [[] for _ in sticks]
    for cell, claims in owners.items():
        if len(claims) == 1 or random.random() < 0.9:
            parts[random.choice(claims)].append(cell)
    inner = [cell for cell in owners if 0 < min(cell) <= max(cell) < side - 1]
    return _puzzle(CUBE, [*frame, *owners], [frame, *parts], random, inner)


def _rectangles(random: Random) -> dt.Puzzle:
    """A square, sawn again and again into rectangles of at most 70 cells with sides of 4 or more."""
    side = random.randint(24, 56)
    pending, parts = [(side, side)], []
    while pending:
        short, long = sorted(pending.pop())
        if short * long <= 70:
            parts.append(SQUARE.box((short, long)))
        else:
            at = random.randint(4, long - 4)
            pending += [(short, at), (short, long - at)]
    return _puzzle(SQUARE, SQUARE.box((side, side)), parts, random)


def _edges(random: Random) -> EdgePuzzle:
    size = (random.randint(5, 8), random.randint(5, 12))
    cut = dt.jigsaw.cut(size, seed=random, labels=random.randint(2, 9)).puzzle
    return EdgePuzzle(cut.pieces, size=size, fit=[(f"e{n}", f"e{n}c") for n in range(1, 10)])


def _ranged_cover(random: Random) -> Problem:
    """Random options, and for each item a range round the uses that a tenth of the options make of it."""
    items = range(random.randint(30, 60))
    options = [random.sample(items, random.randint(3, 6)) for _ in range(8 * len(items))]
    chosen = random.sample(options, len(options) // 10)
    uses = [sum(item in option for option in chosen) for item in items]
    counts = {
        item: (max(0, n - random.randint(0, 1)), n + random.randint(0, 1)) for item, n in enumerate(uses)
    }
    return Problem(options, primary=items, counts=counts)


FAMILIES: dict[str, Callable[[Random], Case]] = {
    **{f"cut {name} box": partial(_cut, grid, False) for name, grid in GRIDS.items()},
    **{f"ragged {name} region": partial(_cut, grid, True) for name, grid in GRIDS.items()},
    "notched burr in a frame": _burr,
    "rectangles": _rectangles,
    "edge puzzle": _edges,
    "cover with ranges": _ranged_cover,
}
