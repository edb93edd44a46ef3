"""What the searches for a reason share."""

from collections.abc import Sequence

from dovetile.packing.areas import Supply
from dovetile.packing.copies import merged
from dovetile.packing.forms import forms_of_each
from dovetile.packing.model import Model, counts_left
from dovetile.packing.stock import Stock
from dovetile.search.budget import Budget

Bounds = tuple[int, int | None]  # the least and the most; None is no limit


class Remainder:
    """A puzzle less its fixed pieces, with equal pieces merged.

    ``given`` holds each piece's range as the puzzle gives it, and ``forced`` the same with the counts that
    the area fixes. ``forms`` is empty for a piece whose copies are all among the fixed ones.
    """

    def __init__(self, puzzle: Model, budget: Budget) -> None:
        self.original, self.puzzle, self.members = merged(puzzle)
        self.budget, self.grid = budget, puzzle.region.grid
        stock, given = Stock(puzzle), counts_left(puzzle)
        self.cells = stock.cells
        self.optional, self.holes = stock.optional, stock.holes[1]
        self.sizes = [len(piece.shape) for piece in self.puzzle.pieces]
        forced = [n if n[0] == n[1] else wide for wide, n in zip(given, stock.forced or given, strict=False)]
        self.given, self.forced = ([_sum(each, group) for group in self.members] for each in (given, forced))
        self.forms = [
            () if most == 0 and piece.count != 0 else forms
            for piece, forms, (_, most) in zip(
                self.puzzle.pieces, forms_of_each(self.puzzle), self.given, strict=True
            )
        ]

    def supplies(self) -> list[Supply]:
        return [(size, *counts) for size, counts in zip(self.sizes, self.given, strict=True)]


def _sum(ranges: Sequence[Bounds], members: list[int]) -> Bounds:
    leasts, mosts = zip(*map(ranges.__getitem__, members), strict=True)
    return sum(leasts), None if None in mosts else sum(mosts)
