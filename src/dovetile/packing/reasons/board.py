"""What the searches for a reason share."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from dovetile.geometry.cells import Coordinates
from dovetile.packing.areas import Supply
from dovetile.packing.copies import counts_left, merged
from dovetile.packing.encoding import Stock
from dovetile.search.budget import Budget

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle

T = TypeVar("T")

# A search in short steps. Each yields its cost, in units of roughly a nanosecond that are counted, not timed.
Steps = Generator[int, None, T]
Range = tuple[int, int | None]

_AT_ONCE = 20_000


class Board:
    """A puzzle less its fixed pieces, with equal pieces merged.

    ``given`` holds each piece's range as the puzzle gives it, and ``forced`` the same with the counts that
    the area fixes. ``forms`` is empty for a piece whose copies are all among the fixed ones.
    """

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.original, self.puzzle, self.members = merged(puzzle)
        self.budget, self.grid = budget, puzzle._grid
        stock, given = Stock(puzzle), counts_left(puzzle)
        self.cells: Sequence[Coordinates] = stock.cells
        self.optional, self.holes = stock.optional, stock.holes[1]
        self.sizes = [len(piece.shape) for piece in self.puzzle.pieces]
        forced = [n if n[0] == n[1] else wide for wide, n in zip(given, stock.forced or given, strict=False)]
        self.given, self.forced = ([_sum(each, group) for group in self.members] for each in (given, forced))
        self.forms = [
            () if most == 0 and piece.count != 0 else forms
            for piece, forms, (_, most) in zip(
                self.puzzle.pieces, self.puzzle._forms, self.given, strict=True
            )
        ]

    @cached_property
    def inside(self) -> frozenset[Coordinates]:
        return frozenset(self.cells)

    def supplies(self) -> list[Supply]:
        return [(size, *counts) for size, counts in zip(self.sizes, self.given, strict=True)]


def _sum(ranges: Sequence[Range], members: list[int]) -> Range:
    leasts, mosts = zip(*map(ranges.__getitem__, members), strict=True)
    return sum(leasts), None if None in mosts else sum(mosts)


def finished(steps: Steps[T], budget: Budget) -> T:
    """The result of all the steps."""
    while True:
        budget.check()
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """The items in parts that each make one short step."""
    return (items[first : first + _AT_ONCE] for first in range(0, len(items), _AT_ONCE))
