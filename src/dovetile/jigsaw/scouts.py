"""Restarts, for a puzzle with so few labels that its search could never be finished.

Such a puzzle has many layouts, but one search can be trapped for ever by an early choice. *Scouts* are short
searches, each with its own order of cells and pieces. Their lengths grow without bound, so none is missed.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import count
from typing import Self

from dovetile.jigsaw.boards import Board, Plan
from dovetile.jigsaw.layouts import Layout, Size
from dovetile.jigsaw.stock import Stock
from dovetile.jigsaw.walks import Finder, Found, Record
from dovetile.search.budget import Budget
from dovetile.search.runner import run

_ORDERS = ("spiral", "shells", "rows, then columns", "spiral", "columns, then rows", "hooks")
_NODES = 200_000


class _Scout(Finder):
    """Gives no moves at all, as its last result, if it has searched the whole board."""

    def __init__(self, board: Board, record: Record, nodes: int) -> None:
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


def scouted(stock: Stock, size: Size, budget: Budget, record: Record) -> Generator[Layout, None, None]:
    """Every layout of this size sooner or later, some of them many times."""

    def scouts() -> Iterator[_Scout]:
        for number in count(1):
            for order in _ORDERS:
                board = Board(stock, Plan(size, order), budget, shuffle=number)
                yield _Scout(board, record, _luby(number) * (_NODES + 100 * len(board.order)))

    with closing(run(scouts(), budget)) as found:
        for board, moves in found:
            if not moves:
                return
            yield board.layout(moves, budget)
