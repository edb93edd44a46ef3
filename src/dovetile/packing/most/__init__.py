"""Covering as many cells as possible.

Any cell may stay empty and any piece may be left over; fixed pieces stay. A cover is improved from below
while a bound comes down from above, in rounds of doubling effort, until the two meet or the time is up.
"""

from __future__ import annotations

from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING

from dovetile.errors import Stopped
from dovetile.packing.answers import Answer, Reason
from dovetile.packing.areas import reachable
from dovetile.packing.copies import merged
from dovetile.packing.most.cover import Cover
from dovetile.packing.reasons.board import Board, finished
from dovetile.packing.reasons.plain import unreached
from dovetile.packing.solving import attempt
from dovetile.search.budget import Budget
from dovetile.search.seeds import Seed, generator

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle

_FIRST_EFFORT = 50_000_000  # in units of roughly a nanosecond
_PROGRAMME_EFFORT = 400_000_000  # the round from which integer programming takes part
_MOST_PROGRAMME_ENTRIES = 150_000
_FOR_A_CELL = 20_000  # a round with less than this for each cell makes no search of the whole


class Packer:
    """``run`` ends early at a time-out or Ctrl-C, and ``answer`` then gives the best so far."""

    def __init__(self, puzzle: Puzzle, budget: Budget, seed: Seed = None) -> None:
        self._copies, self._budget, self._chance = merged(puzzle), budget, generator(seed)
        self._seeded = seed is not None
        self._cover: Cover | None = None
        self._areas = 0  # one bit for each area not yet ruled out

    def answer(self) -> Answer:
        if self._cover is None or not (self._cover.area or self._proved(self._cover)):
            return Answer("stopped", self._copies.original)
        placements = self._copies.dealt([*self._copies.puzzle.fixed, *self._cover.placements()])
        return Answer("solved", self._copies.original, placements, proved_best=self._proved(self._cover))

    def _proved(self, cover: Cover) -> bool:
        return self._areas >> cover.area == 1

    def run(self) -> None:
        board = Board(self._copies.puzzle, self._budget)
        bare = set(finished(unreached(board), self._budget))
        cells = [cell for cell in board.cells if cell not in bare]
        self._areas = reachable([(size, 0, most) for size, _, most in board.supplies()], len(cells))
        cover = self._cover = Cover(board, cells, self._chance)
        for effort in (_FIRST_EFFORT << n for n in count()):
            for step in (self._lay, self._from_above, self._improve, self._from_below, self._programme):
                if self._proved(cover):
                    return
                step(cover, effort)

    def _bound(self) -> int:
        return self._areas.bit_length() - 1

    def _lay(self, cover: Cover, effort: int) -> None:
        cover.lay_greedily(self._bound(), min(effort // 2, _PROGRAMME_EFFORT))

    def _improve(self, cover: Cover, effort: int) -> None:
        cover.improve(self._bound(), 2 * effort)

    def _from_above(self, cover: Cover, effort: int) -> None:
        """The bound comes down for as long as it is refuted, with less effort each time."""
        for tries in range(1, 9):
            if self._proved(cover) or not self._try(cover, self._bound(), effort // tries):
                return

    def _from_below(self, cover: Cover, effort: int) -> None:
        if self._areas >> cover.area + 1 != 1 << self._bound() - cover.area - 1:
            self._try(cover, cover.area + 1, effort // 2)

    def _try(self, cover: Cover, area: int, effort: int) -> bool:
        """Whether a search settles if this much can be covered."""
        if effort < _FOR_A_CELL * len(cover.cells):
            return False
        seed = self._chance if self._seeded or effort > _FIRST_EFFORT else None
        found = attempt(cover.whole(area), self._budget, effort, seed)
        if isinstance(found, Reason):
            self._areas &= (1 << area) - 1
        elif found is not None:
            cover.offer(found)
        return found is not None

    def _programme(self, cover: Cover, effort: int) -> None:
        if effort >= _PROGRAMME_EFFORT and cover.entries <= _MOST_PROGRAMME_ENTRIES:
            from dovetile.packing.most.programme import best_cover

            found, bound = best_cover(cover.whole(0), cover.placements(), effort, self._budget)
            cover.offer(found)
            self._areas &= (2 << max(bound, cover.area)) - 1


def most(puzzle: Puzzle, budget: Budget, seed: Seed = None) -> Answer:
    packer = Packer(puzzle, budget, seed)
    with suppress(Stopped):
        packer.run()
    return packer.answer()
