"""Restarts, for a puzzle with so few labels that its search could never be finished.

Such a puzzle has many layouts, but one search can be trapped for ever by an early choice. So many short
attempts are made, each with its own order of cells and pieces. They grow without bound, so no layout is
missed.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import count
from typing import Self

from dovetile import tuning
from dovetile.jigsaw.by_label.boards import Board, Setup
from dovetile.jigsaw.by_label.branches import Deepest, Finder, Found
from dovetile.jigsaw.by_label.stock import Stock
from dovetile.jigsaw.layouts import Layout, Size
from dovetile.search.budget import Budget
from dovetile.search.runner import run

_ORDERS = ("spiral", "shells", "rows, then columns", "spiral", "columns, then rows", "hooks")


class _Attempt(Finder):
    """Gives no moves at all, as its last result, if it has searched the whole board."""

    def __init__(self, board: Board, record: Deepest, nodes: int) -> None:
        super().__init__(board, record)
        self._limit = nodes

    def advance(self, work: int) -> Sequence[Found]:
        found = super().advance(min(work, self._limit))
        if self.nodes > self._limit:
            self.finished = True
            return ()
        return [*found, (self.board, [])] if self.finished else found

    def split(self) -> Sequence[Self]:
        return ()


def _luby(number: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, ...: the restart lengths of Luby, Sinclair and Zuckerman."""
    while number & number + 1:
        number -= (1 << number.bit_length() - 1) - 1
    return (number + 1) // 2


def with_restarts(stock: Stock, size: Size, budget: Budget, record: Deepest) -> Generator[Layout, None, None]:
    """Every layout of this size sooner or later, some of them many times."""

    def attempts() -> Iterator[_Attempt]:
        for number in count(1):
            for order in _ORDERS:
                board = Board(stock, Setup(size, order), budget, shuffle=number)
                yield _Attempt(board, record, _luby(number) * (tuning.RESTART_UNIT + 100 * len(board.order)))

    with closing(run(attempts(), budget)) as found:
        for board, moves in found:
            if not moves:
                return
            yield board.layout(moves, budget)
