"""A window on a tiling: where to put it, and which letter each tile in it gets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import tee
from string import ascii_lowercase, ascii_uppercase

from dovetile import limits
from dovetile.errors import whole_number
from dovetile.geometry.grids import HEX, TRIANGLE, Coordinates, Grid
from dovetile.geometry.shapes import Shape, grid_of
from dovetile.plane.lattices import Vector
from dovetile.plane.pacing import paced
from dovetile.plane.tilings import Copy, Tiling, touching_steps
from dovetile.search.budget import Budget

LETTERS = ascii_uppercase + ascii_lowercase
_MANY_TILINGS = 32


@dataclass(frozen=True)
class Window:
    """``rows`` rows of ``columns`` cells, upright on screen, with the first cell at the origin."""

    grid: Grid
    columns: int
    rows: int

    def __post_init__(self) -> None:
        area = whole_number(self.columns, "columns", least=1) * whole_number(self.rows, "rows", least=1)
        limits.within(area, limits.CELLS, "cells in the window")

    def __iter__(self) -> Iterator[Coordinates]:
        for y in range(self.rows):
            for column in range(self.columns):
                if self.grid is TRIANGLE:
                    yield (column - y) // 2, y, (column - y) % 2
                else:
                    yield column - y // 2 * (self.grid is HEX), y


@dataclass(frozen=True)
class View:
    """What a window shows of a tiling. ``numbers`` gives each cell's place in ``copies``."""

    tiling: Tiling
    window: Window
    at: Vector  # the position in the tiling of the window's first cell
    copies: list[Copy]  # in order of first appearance
    numbers: dict[Coordinates, int]

    @cached_property
    def _steps(self) -> list[list[Coordinates]]:
        return touching_steps(self.window.grid)

    def touching(self, budget: Budget) -> list[set[int]]:
        """For each tile, the earlier ones that it meets in the window, at a corner too."""
        grid = self.window.grid
        earlier: list[set[int]] = [set() for _ in self.copies]
        for cell, number in paced(self.numbers.items(), budget):
            for near in grid.shifted(self._steps[grid.kind(cell)], cell[:2]):
                if self.numbers.get(near, number) < number:
                    earlier[number].add(self.numbers[near])
        return earlier

    def letters(self, budget: Budget) -> list[str]:
        """A letter for each tile. After ``z`` they repeat, passing over those of its neighbours."""
        if len(self.copies) <= len(LETTERS):
            return list(LETTERS[: len(self.copies)])
        return [LETTERS[choice] for choice in told_apart(self.touching(budget), len(LETTERS), budget)]

    def rows(self, letters: Sequence[str], budget: Budget) -> list[str]:
        window = self.window
        marks = "".join(letters[number] for number in paced(self.numbers.values(), budget))
        rows = [marks[start : start + window.columns] for start in range(0, len(marks), window.columns)]
        if window.grid is HEX:
            width = 2 * window.columns - (window.rows == 1)
            return [("." * (y % 2) + ".".join(row)).ljust(width, ".") for y, row in enumerate(rows)]
        return rows


def told_apart(earlier: Iterable[set[int]], choices: int, budget: Budget) -> list[int]:
    """One of the choices for each tile, in rotation, unlike those of the earlier tiles that it touches."""
    chosen: list[int] = []
    for number, others in enumerate(paced(earlier, budget)):
        taken = {chosen[other] for other in others}
        rotation = ((number + skip) % choices for skip in range(choices))
        chosen.append(next((choice for choice in rotation if choice not in taken), number % choices))
    return chosen


def first_view(tilings: Sequence[Tiling], window: Window, budget: Budget) -> View:
    """Of all the tilings and all places for the window, the view whose tile numbers come first."""
    shape = tilings[0].shape
    floor = None
    places = _places(tilings[0])
    if len(tilings[0].patch) == 1:
        places = _roomiest(shape, places, window, budget)
        if len(tilings) >= _MANY_TILINGS and window.columns * window.rows <= len(tilings) * len(places):
            floor = _floor(shape, window, budget)
    best = None
    best_numbers: Iterator[int] = iter(())
    # Each tiling is copied, so that the table of its cells is dropped once it has lost.
    for tiling, at in ((tiling, at) for tiling in map(replace, tilings) for at in places):
        budget.check()
        best_numbers, theirs = tee(best_numbers)  # drawings are made only as far as they are compared
        numbers, ours = tee(_numbers(tiling, at, window, {}, budget))
        if best is None or next((a < b for a, b in zip(ours, theirs, strict=True) if a != b), False):
            best, best_numbers = (tiling, at), numbers
            if floor and floor == list(_numbers(tiling, at, window, {}, budget)):
                break
    assert best
    copies: dict[Copy, int] = {}
    shown = dict(zip(window, _numbers(*best, window, copies, budget), strict=True))
    return View(best[0], window, best[1], list(copies), shown)


def _places(tiling: Tiling) -> list[Vector]:
    grid = grid_of(tiling.shape)
    return [(cell[0], cell[1]) for tile in tiling.patch for cell in tile if grid.kind(cell) == 0]


def _numbers(
    tiling: Tiling, at: Vector, window: Window, copies: dict[Copy, int], budget: Budget
) -> Iterator[int]:
    """The number of the tile on each cell of the window. Tiles enter ``copies`` as they appear."""
    for x, y, *kind in paced(window, budget):
        yield copies.setdefault(tiling._copy_at((x + at[0], y + at[1], *kind)), len(copies))


def _holding(cells: set[Coordinates], places: list[Vector], cell: Coordinates) -> list[Vector]:
    """The places of the window at which this cell of it is one of those cells."""
    x, y, *kind = cell
    return [at for at in places if (x + at[0], y + at[1], *kind) in cells]


def _roomiest(shape: Shape, places: list[Vector], window: Window, budget: Budget) -> list[Vector]:
    """The places whose drawings open with the most ``A``s, which no lattice affects."""
    cells = set(shape)
    for cell in window:
        budget.check()
        if not (fewer := _holding(cells, places, cell)):
            return places
        places = fewer
    return places[:1]  # the window lies within one tile


def _floor(shape: Shape, window: Window, budget: Budget) -> list[int]:
    """Numbers that no drawing comes before: each cell goes to the first tile that could still hold it.

    A long bar has as many lattices as cells, and most of them reach this.
    """
    grid, cells = window.grid, set(shape)
    tiles: list[list[Vector]] = []
    numbers = []
    for cell in window:
        budget.check()
        holders = ((n, places) for n, tile in enumerate(tiles) if (places := _holding(cells, tile, cell)))
        number, places = next(holders, (len(tiles), []))
        alike = (own for own in cells if grid.kind(own) == grid.kind(cell))
        tiles[number : number + 1] = [places or [(own[0] - cell[0], own[1] - cell[1]) for own in alike]]
        numbers.append(number)
    return numbers
