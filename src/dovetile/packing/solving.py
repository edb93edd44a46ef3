"""Finding one solution of a puzzle, or the reason that there is none.

The search leads. Once it has gone on for a while, a share of the work goes to looking for a reason.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

from dovetile.errors import InputError, Stopped, whole_number
from dovetile.packing.answers import Answer, Placement, Reason
from dovetile.packing.encoding import Stock
from dovetile.packing.finding import find
from dovetile.search.budget import Budget
from dovetile.search.seeds import Seed, generator

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle
    from dovetile.packing.reasons import Refuter

# Efforts are counted work, in units of roughly a nanosecond.
_EASY = 20_000_000  # a search this short pays nothing for reasons
_SHARE = 0.3  # what reasons get beyond that, for each unit of the search
_LAST_LOOK = 500_000_000  # for a better reason than that the search found nothing
_OTHER_MOVES = 2_000_000_000  # for a solution with freer moves
_FOR_A_CELL = 20_000  # what a large region adds to those two

_EXHAUSTED = Reason("exhausted", "a complete search found no solution")


class _Ended(Exception):
    """Ends a search from within."""


class _Race:
    """A search for a solution, and one for a reason. It ends undecided past ``limit``."""

    def __init__(self, puzzle: Puzzle, budget: Budget, limit: float = inf, share: float = _SHARE) -> None:
        self._puzzle, self._budget, self._limit, self._share = puzzle, budget, limit, share
        self._refuter: Refuter | None = None
        self.effort = 0

    def refute(self, effort: float) -> Reason | None:
        if self._refuter is None:
            from dovetile.packing.reasons import Refuter

            self._refuter = Refuter(self._puzzle, self._budget)
        return self._refuter.advance(effort)

    def _over(self) -> bool:
        return self.effort > self._limit

    def _between(self, effort: int) -> None:
        self.effort = effort
        if effort > _EASY and (reason := self.refute(self._share * (effort - _EASY))):
            raise _Ended(reason)
        if self._over():
            raise _Ended(None)

    def run(self, seed: Seed) -> list[Placement] | Reason | None:
        if Stock(self._puzzle).forced is None and (reason := self.refute(0)):
            return reason
        try:
            found = find(self._puzzle, self._budget, seed, self._between)
        except _Ended as end:
            ending: Reason | None = end.args[0]
            return ending
        except InputError:  # too large to search, which a reason need not mind
            if reason := self.refute(inf):
                return reason
            raise
        return _EXHAUSTED if found is None else found

    def explained(self, reason: Reason) -> Answer:
        """The answer with the best reason that a little more work can give."""
        more = self.effort + _FOR_A_CELL * len(self._puzzle.region)
        with suppress(Stopped):  # the proof stands, even if there is no time to improve on it
            if reason is _EXHAUSTED:
                reason = self.refute(_LAST_LOOK + more) or reason
            if reason.kind != "area":
                reason = _with_advice(reason, self._puzzle, self._budget, _OTHER_MOVES + more)
        return Answer("impossible", self._puzzle, reason=reason)


class _Screening(_Race):
    """Reasons lead, and the search is there only to show early that there is none to find."""

    def _over(self) -> bool:
        return super()._over() or (self._refuter is not None and self._refuter.finished)


def attempt(
    puzzle: Puzzle, budget: Budget, limit: float, seed: Seed = None
) -> list[Placement] | Reason | None:
    """A solution, or the first reason to hand; None if neither comes within that effort."""
    return _Race(puzzle, budget, limit).run(seed)


def decide(puzzle: Puzzle, budget: Budget, seed: Seed = None) -> list[Placement] | Reason:
    """A solution, or the first reason to hand. Raises ``Stopped``."""
    found = attempt(puzzle, budget, inf, seed)
    assert found is not None
    return found


def ruled_out(puzzle: Puzzle, budget: Budget, limit: float = inf) -> bool:
    """Whether a search of all the solutions can be spared. A solvable puzzle pays for finding its first."""
    fraction = budget.fraction
    found = _Screening(puzzle, budget, limit / 2, share=1).run(None)
    budget.fraction = fraction  # how far this got says nothing of the search that follows
    return isinstance(found, Reason)


def solve(puzzle: Puzzle, budget: Budget, seed: Seed = None) -> Answer:
    if seed is not None:
        generator(seed)  # a bad seed is an error even where there is nothing to search
    race = _Race(puzzle, budget)
    try:
        found = race.run(seed)
    except Stopped:
        return Answer("stopped", puzzle)
    return race.explained(found) if isinstance(found, Reason) else Answer("solved", puzzle, found or [])


def explain(puzzle: Puzzle, budget: Budget) -> Answer:
    """The answer for a puzzle that a listing or a sampling has shown to have no solution."""
    race = _Screening(puzzle, budget, share=1)
    found = None
    with suppress(Stopped):
        found = race.run(None)
    return race.explained(found if isinstance(found, Reason) else _EXHAUSTED)


def with_moves(puzzle: Puzzle, moves: str) -> Puzzle:
    """The puzzle in which every piece may at least "turn", or "flip"."""
    freer = (piece if piece.moves == "flip" else replace(piece, moves=moves) for piece in puzzle.pieces)
    return puzzle._unchecked(pieces=tuple(freer))


def _with_advice(reason: Reason, puzzle: Puzzle, budget: Budget, effort: int) -> Reason:
    """The reason, and with it the least freedom of movement under which a short search finds a solution."""
    over = "turning pieces over" + " (using their mirror images)" * puzzle._grid.solid
    for moves, words in (("turn", "turning pieces"), ("flip", over)):
        budget.check()
        before, puzzle = puzzle, with_moves(puzzle, moves)
        if before.pieces != puzzle.pieces and sum(map(len, before._forms)) < sum(map(len, puzzle._forms)):
            with suppress(InputError):
                if isinstance(attempt(puzzle, budget, effort), list):
                    message = f"{reason.message}; {words} would give a solution"
                    return replace(reason, message=message, solvable_with=moves)
    return reason


def hint(puzzle: Puzzle, budget: Budget, more: int, seed: Seed = None) -> Answer:
    """The fixed pieces, and the next few of one solution."""
    shown = len(puzzle.fixed) + whole_number(more, "the number of hints")
    answer = solve(puzzle, budget, seed)
    if answer.status != "solved":
        return answer
    return replace(
        answer, placements=answer.placements[:shown], hidden=max(0, len(answer.placements) - shown)
    )
