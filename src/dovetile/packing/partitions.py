"""Cutting cells at random into connected parts of given sizes."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from dovetile.geometry.cells import Coordinates
from dovetile.geometry.grid import Grid
from dovetile.search.budget import Budget

if TYPE_CHECKING:
    from random import Random

Part = tuple[Coordinates, ...]

_TRIES = 12  # for one part, before the latest few are taken back
_FOR_A_CELL = 1500  # effort, in units of roughly a nanosecond


class Cutter:
    """Cuts with parts of ``least`` to ``most`` cells, and counts its ``effort``."""

    def __init__(
        self,
        grid: Grid,
        region: Sequence[Coordinates],
        sizes: tuple[int, int],
        chance: Random,
        budget: Budget,
    ) -> None:
        self._least, self._most = sizes
        self._chance, self._budget = chance, budget
        inside = set(region)
        self.neighbours: dict[Coordinates, list[Coordinates]] = {}
        for cell in region:
            budget.check()
            self.neighbours[cell] = [other for other in grid.neighbours(cell) if other in inside]
        self.effort = 0

    def divides(self, area: int) -> bool:
        return area // self._least * self._most >= area

    def cut(self, cells: Sequence[Coordinates]) -> list[Part] | None:
        """Parts that make up the cells, or None if a few tries give none."""
        free = dict.fromkeys(cells)
        parts: list[Part] = []
        for _ in range(4 + 3 * len(cells) // self._least):
            self._budget.check()
            if part := self._part(free):
                parts.append(part)
            else:
                for _ in range(min(len(parts), self._chance.randint(1, 4))):
                    free = dict.fromkeys(parts.pop()) | free
            if not free:
                return parts
        return None

    def _part(self, free: dict[Coordinates, None]) -> Part | None:
        """Takes a part from the free cells, starting in a nook. Large parts give fewer solutions."""
        chance = self._chance
        first = [cell for cell, _ in zip(free, range(100), strict=False)]
        start = min(first, key=lambda c: sum(n in free for n in self.neighbours[c]) + chance.random())
        self.effort += _FOR_A_CELL * len(first)
        for _ in range(_TRIES):
            size = max(chance.randint(self._least, self._most) for _ in range(3))
            part = [start]
            while len(part) < size and (shore := self._shore(part, free)):
                part.append(chance.choice(shore))
            self.effort += _FOR_A_CELL * size * size
            if len(part) >= self._least and self._leaves_room(part, free):
                for cell in part:
                    del free[cell]
                return tuple(part)
        return None

    def _shore(self, part: Collection[Coordinates], free: Collection[Coordinates]) -> list[Coordinates]:
        near = dict.fromkeys(other for cell in part for other in self.neighbours[cell] if other in free)
        return [cell for cell in near if cell not in part]

    def _leaves_room(self, part: list[Coordinates], free: Collection[Coordinates]) -> bool:
        """Whether what is left, and each small pocket of it, has an area that parts can add up to."""
        if not self.divides(len(free) - len(part)):
            return False
        seen = set(part)
        for start in self._shore(part, free):
            if start in seen:
                continue
            pocket, within = [start], {start, *part}
            for cell in pocket:
                if len(pocket) > 12 * self._most:
                    break
                fresh = [other for other in self.neighbours[cell] if other in free and other not in within]
                within.update(fresh)
                pocket += fresh
            else:
                if not self.divides(len(pocket)):
                    return False
            seen |= within
            self.effort += _FOR_A_CELL * len(pocket)
        return True
