"""A puzzle as an exact cover.

The items are the cells still to be filled, in reading order; then the pieces whose number is limited; then,
if their number is limited, the holes. An option is a placement, or leaves one optional cell empty.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import repeat
from math import gcd
from typing import TYPE_CHECKING, NamedTuple

from dovetile import limits
from dovetile.cover.matrix import Matrix, Option
from dovetile.geometry.cells import Coordinates
from dovetile.geometry.grid import Grid
from dovetile.geometry.orders import fill_orders
from dovetile.geometry.shapes import Shape, shape_on
from dovetile.packing.answers import Placement
from dovetile.packing.pieces import Form, count_range
from dovetile.search.budget import Budget

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle

Range = tuple[int, int]
_NEVER_TOO_MANY = 99  # cells; so small a region is not worth counting its placements in advance


class Run(NamedTuple):
    """The options from ``first`` on that lay one piece in one form."""

    first: int
    piece: int
    form: Form


class Stock:
    """What is left to do once the fixed pieces are laid, and how many of each piece that allows.

    ``pieces`` and ``holes`` are the ranges given, capped by the room there is. ``forced`` narrows them, in
    the same order, to what the area allows; it is None where no counts add up to the area.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        taken = {cell for placement in puzzle.fixed for cell in placement.cells}
        self.cells = [cell for cell in puzzle.region if cell not in taken] if taken else puzzle.region
        self.optional = puzzle.optional - taken
        self.sizes = [len(piece.shape) for piece in puzzle.pieces]
        laid = [0] * len(puzzle.pieces)
        for placement in puzzle.fixed:
            laid[placement.piece] += 1
        self.pieces: list[Range] = []
        for (least, most), used, size in zip(map(count_range, puzzle.pieces), laid, self.sizes, strict=True):
            least, room = max(0, least - used), len(self.cells) // size
            self.pieces.append((least, max(least, room if most is None else min(room, most - used))))
        most_holes = len(self.optional) if puzzle.max_holes is None else puzzle.max_holes
        self.holes = 0, min(most_holes, len(self.optional))
        self.forced = _narrowed([*self.pieces, self.holes], [*self.sizes, 1], len(self.cells))


def _narrowed(ranges: list[Range], sizes: list[int], area: int) -> list[Range] | None:
    for _ in range(8):
        spare = area - sum(least * size for (least, _), size in zip(ranges, sizes, strict=True))
        excess = sum(most * size for (_, most), size in zip(ranges, sizes, strict=True)) - area
        step = gcd(*(size for (least, most), size in zip(ranges, sizes, strict=True) if least < most))
        if spare < 0 or excess < 0 or (step and spare % step):
            return None
        before = ranges
        ranges = [
            (max(least, most - excess // size), min(most, least + spare // size))
            for (least, most), size in zip(ranges, sizes, strict=True)
        ]
        if any(least > most for least, most in ranges):
            return None
        if ranges == before:
            break
    return ranges


class Encoding:
    """A puzzle's ``matrix``, and the way back from its options to placements."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle = puzzle
        self.grid: Grid = puzzle._grid
        self.stock = Stock(puzzle)
        self.cells: Sequence[Coordinates] = self.stock.cells
        self.forms = puzzle._forms
        self.runs: list[Run] = []
        self.stock_items: dict[int, int] = {}  # by piece; the holes come after the last piece
        self._shapes: dict[Form, Shape] = {}
        self.placement = cache(self._placement)
        self._budget = budget
        ranges = self._ranges()
        options = self._placements()
        self.first_hole = len(options)
        tail = self._tail(len(puzzle.pieces))
        if self.stock.optional:
            options += [(n, *tail) for n, cell in enumerate(self.cells) if cell in self.stock.optional]
        self.matrix = Matrix(ranges, options, orders=fill_orders(self.grid, self.cells, budget.check))

    def _ranges(self) -> list[Range]:
        """A piece needs no item where its count is free, or follows from all the others by area."""
        stock = self.stock
        given = [*stock.pieces, stock.holes]
        free = [(0, len(self.cells) // size) for size in stock.sizes] + [(0, len(stock.optional))]
        limited = [n for n in range(len(given)) if given[n] != free[n]]
        counts = stock.forced or given
        if stock.forced and all(least == most for least, most in counts):
            # The commonest piece can do without, unless it has one copy (which guides) or a possible twin.
            bulk = max(counts)
            spared = counts.index(bulk) if counts.count(bulk) == 1 and bulk[0] > 1 else None
            limited = [n for n in range(len(counts)) if n != spared]
        elif counts[-1] != given[-1] and len(given) - 1 not in limited:
            limited.append(len(given) - 1)
        self.stock_items = {n: len(self.cells) + k for k, n in enumerate(limited)}
        return [(1, 1)] * len(self.cells) + [counts[n] for n in limited]

    def _tail(self, piece: int) -> tuple[int, ...]:
        return (self.stock_items[piece],) if piece in self.stock_items else ()

    @cached_property
    def _radix(self) -> int:
        """So large that adding a form's cell to a region's never carries from one axis into the next."""
        region = max((max(axis) - min(axis) for axis in zip(*self.cells, strict=True)), default=0)
        return (
            region + max((max(map(max, form.cells)) for forms in self.forms for form in forms), default=0) + 2
        )

    def _codes(self, cells: Iterable[Coordinates]) -> list[int]:
        radix = self._radix
        if self.grid.arity == 2:
            return [x + radix * y for x, y in cells]
        return [x + radix * (y + radix * z) for x, y, z in cells]

    def _placements(self) -> list[Option]:
        grid, puzzle = self.grid, self.puzzle
        codes = self._codes(self.cells)
        index = {code: n for n, code in enumerate(codes)}
        by_kind = [codes]
        if grid.kinds > 1:
            by_kind = [self._codes(cell for cell in self.cells if cell[-1] == k) for k in range(grid.kinds)]
        room = _extents(self.cells)
        if len(codes) > _NEVER_TOO_MANY:
            tries = [
                (min(len(codes), _positions(room, f)), len(f.cells)) for each in self.forms for f in each
            ]
            total = sum(times for times, _ in tries)
            size = sum(times * size for times, size in tries) // max(1, total)
            limits.within_memory(total, limits.PLACEMENTS, "placements", limits.placement_bytes(size))
        options: list[Option] = []
        for piece, forms in enumerate(self.forms):
            for form in forms:
                head, *rest = self._codes(form.cells)
                offsets = [code - head for code in rest]
                anchors = by_kind[grid.kind(form.cells[0])]
                for offset in reversed(offsets):
                    self._budget.check()
                    anchors = [anchor for anchor in anchors if anchor + offset in index]
                    if not anchors:
                        break
                if not anchors:
                    continue
                columns = [[index[anchor + offset] for anchor in anchors] for offset in (0, *offsets)]
                found = list(zip(*columns, *map(repeat, self._tail(piece)), strict=False))
                if form.colours and puzzle.colours:
                    found = [o for o in found if puzzle._suits(form, (self.cells[n] for n in o))]
                if found:
                    self.runs.append(Run(len(options), piece, form))
                    options += found
        return options

    def run_of(self, option: int) -> int:
        return bisect_right(self._firsts, option) - 1

    @cached_property
    def _firsts(self) -> list[int]:
        return [run.first for run in self.runs]

    def _placement(self, option: int) -> Placement:
        _, piece, form = self.runs[self.run_of(option)]
        if form not in self._shapes:
            self._shapes[form] = shape_on(self.grid, form.cells)
        at = self.grid.offset(form.cells[0], self.cells[self.matrix.options[option][0]])
        name = self.puzzle.pieces[piece].name or ""
        return Placement(piece, self._shapes[form], self.grid.public([at])[0], name, form.colours)

    def placements(self, options: Iterable[int]) -> list[Placement]:
        """A solution of the matrix as a solution of the puzzle: the fixed pieces, then the rest as chosen."""
        return [*self.puzzle.fixed, *(self.placement(n) for n in options if n < self.first_hole)]


def _extents(cells: Sequence[Coordinates]) -> list[int]:
    return [max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True)]


def _positions(room: list[int], form: Form) -> int:
    """How often the form fits in the box round the region."""
    count = 1
    for space, extent in zip(room, _extents(form.cells), strict=True):
        count *= max(0, space - extent + 1)
    return count
