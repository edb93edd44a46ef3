"""What the searches for a reason share."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from dovetile.geometry.grids import Coordinates
from dovetile.packing.areas import Supply
from dovetile.packing.encoding import Stock
from dovetile.packing.pieces import count_range, forms_of
from dovetile.search.budget import Budget

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle

T = TypeVar("T")

# A search in short steps. Each yields its cost, in units of roughly a nanosecond that are counted, not timed.
Steps = Generator[int, None, T]
Range = tuple[int, int | None]

_AT_ONCE = 20_000


class Board:
    """A puzzle less its fixed pieces.

    ``given`` holds each piece's range as the puzzle gives it, and ``forced`` the same with the counts that
    the area fixes. ``forms`` is empty for a piece whose copies are all among the fixed ones.
    """

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle, self.budget, self.grid = puzzle, budget, puzzle._grid
        stock = Stock(puzzle)
        self.cells: Sequence[Coordinates] = stock.cells
        self.optional, self.sizes, self.holes = stock.optional, stock.sizes, stock.holes[1]
        self.given = counts_left(puzzle)
        self.forced: list[Range] = [
            narrow if narrow[0] == narrow[1] else given
            for given, narrow in zip(self.given, stock.forced or self.given, strict=False)
        ]
        self.forms = []
        for piece, (_, most) in zip(puzzle.pieces, self.given, strict=True):
            budget.check()
            self.forms.append(() if most == 0 and piece.count != 0 else forms_of(piece))

    @cached_property
    def inside(self) -> frozenset[Coordinates]:
        return frozenset(self.cells)

    def supplies(self) -> list[Supply]:
        return [(size, *counts) for size, counts in zip(self.sizes, self.given, strict=True)]


def counts_left(puzzle: Puzzle) -> list[Range]:
    counts = list(map(count_range, puzzle.pieces))
    for laid in puzzle.fixed:
        least, most = counts[laid.piece]
        counts[laid.piece] = max(0, least - 1), most and most - 1
    return counts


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


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"
