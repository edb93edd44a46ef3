"""A puzzle as the kernel's floors take it, and the way back from a floor to placements."""

from collections.abc import Iterable, Sequence
from math import prod

from dovetile import tuning
from dovetile._kernel import floors as kernel
from dovetile.geometry.shapes import shape_on
from dovetile.packing.complete import standard_order
from dovetile.packing.forms import forms_of_each
from dovetile.packing.model import Model
from dovetile.packing.pieces import Placement
from dovetile.packing.stock import Range, Stock
from dovetile.search.budget import Budget, batches
from dovetile.search.seeds import generator
from dovetile.search.steps import Steps

Size = tuple[int, ...]  # always on three axes

ANY: Range = (0, 2**31 - 1)

_MOST_CODES = 2**60


class Site:
    """``forms`` lists each piece's number and form, in an order that does not depend on their listing."""

    def __init__(self, puzzle: Model, budget: Budget, seed: int | None) -> None:
        self.puzzle, self.grid, self.budget = puzzle, puzzle.region.grid, budget
        self.seeded, self.random = seed is not None, generator(seed)
        self.stock = stock = Stock(puzzle)
        self.cells = stock.cells
        self.origin, self.size = solid(self.grid.origin(self.cells), 0), solid(self.cells.size, 1)
        forms = forms_of_each(puzzle)
        counts = stock.forced or [*stock.pieces, stock.holes]
        self.pieces = [n for n in standard_order(forms, stock.pieces) if counts[n][1]]
        bounds = [(n, f, self.cells.most_placements(f.cells)) for n in self.pieces for f in sorted(forms[n])]
        self.forms = [(n, form) for n, form, places in bounds if places]
        self.most_placements = sum(places for _, _, places in bounds)
        self.ranges = self._ranges(counts)
        self.reach = max((max(self.grid.extents(form.cells)) for _, form in self.forms), default=1)
        self.most_side = self._most_side()
        self._padded = tuple(side + self.reach for side in self.size)

    def _ranges(self, counts: Sequence[Range]) -> list[Range]:
        """Each piece's count and last the holes', as ``ANY`` where every cover keeps to it anyway."""
        stock = self.stock
        if len(self.pieces) == 1 and not counts[-1][1] and stock.forced:
            return [ANY, (0, 0)]
        free = [stock.pieces[n] == (0, len(self.cells) // stock.sizes[n]) for n in self.pieces]
        ranges = [ANY if is_free else counts[n] for n, is_free in zip(self.pieces, free, strict=True)]
        return [*ranges, ANY if 0 < stock.holes[1] == len(stock.optional) else (0, counts[-1][1])]

    @property
    def suits_a_floor(self) -> bool:
        """Whether the pieces are plentiful, and nothing is asked that a floor cannot heed."""
        stock = self.stock
        most = [
            stock.pieces[n][1] * stock.sizes[n]
            for n in self.pieces
            if stock.pieces[n][1] >= tuning.FLOOR_COPIES
        ]
        return (
            bool(stock.forced and self.forms)
            and 2 * sum(most) >= len(self.cells) - stock.holes[1]
            and bool(most)
            and not self.is_coloured
            and self.can_be_coded
        )

    @property
    def is_coloured(self) -> bool:
        """Whether colours have a say in where pieces may lie."""
        return bool(self.puzzle.colours) and any(form.colours for _, form in self.forms)

    @property
    def allows_a_skyline(self) -> bool:
        """Whether every cell is to be filled, all are of one kind, and nothing but shape decides the fit."""
        counts = self.stock.forced
        plain = self.grid.kinds == 1 and not self.is_coloured and prod(self.size) <= tuning.SKYLINE_BOX
        return bool(plain and self.forms and counts and not counts[-1][1])

    @property
    def suits_a_skyline(self) -> bool:
        """Whether that is so, and the stock is of large pieces in limited numbers, or of very many."""
        stock = self.stock
        if not (stock.forced and self.allows_a_skyline):
            return False
        copies = sum(stock.forced[n][1] for n in self.pieces)
        area = sum(stock.forced[n][1] * stock.sizes[n] for n in self.pieces)
        large = area >= tuning.SKYLINE_PIECE_CELLS * copies and ANY not in self.ranges[:-1]
        many = len(self.pieces) >= tuning.MANY_PIECES and area >= 2 * len(self.cells)
        few_laid = len(self.cells) * copies <= tuning.SKYLINE_PIECES * area
        return (large or many) and few_laid

    @property
    def can_be_coded(self) -> bool:
        """Whether the kernel can number every cell of the box round the region."""
        return prod(self._padded) < _MOST_CODES

    @property
    def is_box(self) -> bool:
        return len(self.cells) == prod(self.size) * self.grid.kinds

    def _most_side(self) -> int:
        """That of the largest window, or 0 if the pieces are too large for any."""
        entries = sum(len(form.cells) for _, form in self.forms)
        places = min(tuning.WINDOW_CELLS // self.grid.kinds, tuning.WINDOW_ENTRIES // max(1, entries))
        if places < 4 * max(self.stock.sizes, default=0):
            return 0
        side = 1
        while side < 128 and prod(min(side + 1, length) for length in self.size) <= places:
            side += 1
        return side

    def surveying(self) -> Steps[None]:
        """Hand the site to the kernel. This comes before the first floor."""
        grid = self.grid
        self.native = kernel.Site(self.size, self._padded, list(grid.steps))
        ranks = {piece: rank for rank, piece in enumerate(self.pieces)}
        for piece, form in self.forms:
            self.native.add_form(ranks[piece], form.cells)
        for cell in grid.box((1,) * grid.dimension):
            self.native.add_form(len(ranks), (cell,))
        for batch in batches(self.cells, self.budget):
            self.native.add_cells(batch, self.origin, self.stock.optional)
        self.native.survey()
        yield 100 * len(self.cells)

    def new_floor(self) -> kernel.Floor:
        side = min(self.most_side, self.reach + (2 if self.size[2] == 1 else 1))
        return kernel.Floor(self.native, self.ranges, side, self.most_side, self.random.getrandbits(64))

    def placements(self, floor: kernel.Floor) -> list[Placement]:
        """The fixed pieces, and then the floor's in reading order."""
        grid, pieces = self.grid, self.puzzle.pieces
        looks = [
            (n, shape_on(grid, form.cells), pieces[n].name or "", form.colours) for n, form in self.forms
        ]
        heads = [form.cells[0] for _, form in self.forms]
        placements = list(self.puzzle.fixed)
        for batch in batches(range(len(self.cells)), self.budget):
            forms, cells = floor.forms_at(batch[0], batch[-1] + 1), self.cells[batch[0] : batch[-1] + 1]
            laid = [pair for pair in zip(forms, cells, strict=True) if 0 <= pair[0] < len(heads)]
            if not grid.solid:
                places = grid.public([(c[0] - heads[n][0], c[1] - heads[n][1]) for n, c in laid])
            else:
                places = grid.public(grid.offset(heads[n], cell) for n, cell in laid)
            for (number, _), at in zip(laid, places, strict=True):
                piece, shape, name, colours = looks[number]
                placements.append(Placement(piece, shape, at, name, colours))
        return placements


def solid(numbers: Iterable[int], missing: int) -> Size:
    """A position or a size on three axes."""
    return (*numbers, missing)[:3]
