"""Where to put a window, and on which tiling, so that its drawing comes first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import tee

from dovetile import tuning
from dovetile.geometry.cells import Cells, Coordinates
from dovetile.geometry.grid import Grid
from dovetile.geometry.shapes import Shape
from dovetile.plane.lattices import Vector
from dovetile.plane.tilings import Copy, Tiling
from dovetile.plane.windows import View, Window
from dovetile.search.budget import Budget, paced

_SPAN = 10**10 + 1  # over twice any y; odd, so that a row's places differ in their hashes' low bits


class Framing:
    """The places worth trying for a window on some tilings, which share one patch."""

    def __init__(self, tilings: Sequence[Tiling], window: Window, budget: Budget) -> None:
        self._window = window
        self._budget = budget
        self._places = [at for tile in tilings[0].patch for at in _roomiest(tile, window, budget)]
        self._lower_bound = None
        # A drawing that reaches the lower bound ends the search. Working that out pays only among many
        # tilings.
        if len(tilings) >= tuning.BOUND_TILINGS and window.columns * window.rows <= tuning.BOUND_CELLS:
            self._lower_bound = _lower_bound(tilings[0].shape, window, budget)

    def first_view(self, tilings: Sequence[Tiling]) -> View:
        """Of these tilings and all the places, the view whose tile numbers come first."""
        window, budget = self._window, self._budget
        best: tuple[Tiling, Vector] | None = None
        best_numbers: Iterator[int] = iter(())
        # Each tiling is copied, so that the table of its cells is dropped after use.
        for tiling, at in ((tiling, at) for tiling in map(replace, tilings) for at in self._places):
            budget.check()
            best_numbers, theirs = tee(best_numbers)  # drawings are made only as far as they are compared
            numbers, ours = tee(_numbers(tiling, at, window, {}, budget))
            if not best or next((a < b for a, b in zip(ours, theirs, strict=True) if a != b), False):
                best, best_numbers = (tiling, at), numbers
                if self._lower_bound and self._lower_bound == list(_numbers(tiling, at, window, {}, budget)):
                    break
        assert best
        copies: dict[Copy, int] = {}
        cells = dict(zip(window, _numbers(*best, window, copies, budget), strict=True))
        return View(replace(best[0]), window, list(copies), cells)


def _numbers(
    tiling: Tiling, at: Vector, window: Window, copies: dict[Copy, int], budget: Budget
) -> Iterator[int]:
    """The number of the tile on each cell of the window. Tiles enter ``copies`` as they appear."""
    for x, y, *kind in paced(window, budget):
        yield copies.setdefault(tiling.copy_at((x + at[0], y + at[1], *kind)), len(copies))


class _Outline:
    """A tile's cells, for asking at which places of the window it holds one of the window's cells.

    A place is one integer, ``x * _SPAN + y``, which is several times quicker to add and look up than a pair.
    """

    def __init__(self, grid: Grid, tile: Cells) -> None:
        self._grid = grid
        self._positions = [
            {cell[0] * _SPAN + cell[1] for cell in tile if grid.kind(cell) == kind}
            for kind in range(grid.kinds)
        ]

    def holding(self, cell: Coordinates, places: list[int] | None = None) -> list[int]:
        """Those of the places, by default of all."""
        positions, step = self._positions[self._grid.kind(cell)], cell[0] * _SPAN + cell[1]
        if places is None:
            return sorted([position - step for position in positions])
        return [at for at in places if at + step in positions]


def _roomiest(tile: Cells, window: Window, budget: Budget) -> list[Vector]:
    """The places in a tile whose drawings open with the most ``A``s, which no lattice affects."""
    outline = _Outline(window.grid, tile)
    places: list[int] = []
    for cell in window:
        budget.check()
        if not (fewer := outline.holding(cell, places or None)):
            break
        places = fewer
    else:
        del places[1:]  # the window lies within one tile
    return [(x, y - _SPAN // 2) for x, y in (divmod(at + _SPAN // 2, _SPAN) for at in places)]


def _lower_bound(shape: Shape, window: Window, budget: Budget) -> list[int]:
    """Numbers that no drawing comes before: each cell goes to the first tile that could still hold it.

    A long bar has as many lattices as cells, and most of them reach this.
    """
    outline = _Outline(window.grid, shape.cells)
    tiles: list[list[int]] = []
    numbers = []
    for cell in window:
        for number, places in enumerate([*tiles, None]):
            budget.check()
            if fewer := outline.holding(cell, places):
                tiles[number : number + 1] = [fewer]
                numbers.append(number)
                break
    return numbers
