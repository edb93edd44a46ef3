"""Reasons why a puzzle has no solution, looked for cheapest first and a little at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dovetile.packing.answers import Reason
from dovetile.packing.reasons.board import Board, Steps
from dovetile.packing.reasons.plain import by_area, by_misfit, by_reach
from dovetile.search.budget import Budget

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle


class Refuter:
    """A search for a reason that can be taken further. The same effort always gives the same result."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._budget = budget
        self._steps: Steps[Reason | None] | None = _reasons(puzzle, budget)
        self._reason: Reason | None = None
        self._spent = 0

    @property
    def finished(self) -> bool:
        return self._steps is None

    def advance(self, effort: float) -> Reason | None:
        """Go on until ``effort`` is spent in all, in units of roughly a nanosecond."""
        while self._steps and self._spent <= effort:
            self._budget.check()
            try:
                self._spent += next(self._steps)
            except StopIteration as end:
                self._steps, self._reason = None, end.value
        return self._reason


def refute(puzzle: Puzzle, budget: Budget, effort: float) -> Reason | None:
    """A checked reason, if that much effort finds one."""
    return Refuter(puzzle, budget).advance(effort)


def _reasons(puzzle: Puzzle, budget: Budget) -> Steps[Reason | None]:
    board = Board(puzzle, budget)
    if reason := by_area(board) or (yield from by_reach(board)) or (yield from by_misfit(board)):
        return reason
    from dovetile.packing.reasons.islands import by_island_area, by_island_search, islands_of
    from dovetile.packing.reasons.weights import Weigher

    islands = yield from islands_of(board)
    weigher = Weigher(board)
    return (
        (yield from by_island_area(board, islands))
        or (yield from by_island_search(board, islands))
        or (yield from weigher.by_regular_remainders())
        or (yield from weigher.by_matching())
        or (yield from weigher.by_regular_bounds())
        or (yield from weigher.by_single_cells())
    )
