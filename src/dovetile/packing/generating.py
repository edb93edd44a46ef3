"""New puzzles with exactly one solution up to symmetry.

The region is cut at random, so the parts are pieces with at least one solution. A few neighbouring parts are
then cut again, and the change is kept unless it gives more solutions, until a complete search finds just one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from math import inf
from typing import TYPE_CHECKING

from dovetile.cover.engines import Engine
from dovetile.cover.planning import plan
from dovetile.errors import InputError, Stopped, whole_number
from dovetile.geometry.cells import Coordinates
from dovetile.geometry.shapes import shape_on
from dovetile.packing.copies import merged_evenly
from dovetile.packing.partitions import Cutter, Part
from dovetile.packing.pieces import Piece
from dovetile.packing.puzzle import Cells, Puzzle
from dovetile.packing.symmetries import Symmetries
from dovetile.search.budget import Budget, OnProgress
from dovetile.search.seeds import Seed, generator
from dovetile.words import counted, quoted

if TYPE_CHECKING:
    from random import Random

_EFFORT = 60_000_000_000  # without a time-out, in units of roughly a nanosecond
_FOR_A_PUZZLE = 3_000_000  # to set one up
_MOST_COUNTED = 60
_PATIENCE = 60  # changes that gain nothing, before a fresh start
_LONGEST_SLICE = 10_000_000


def generate(
    region: str | Iterable[str] | Cells,
    *,
    piece_sizes: int | tuple[int, int],
    moves: str | None = None,
    grid: str | None = None,
    seed: Seed = None,
    timeout: float | None = None,
    progress: OnProgress | None = None,
) -> Puzzle:
    """A puzzle for the region that is proved to have exactly one solution up to symmetry.

    ``piece_sizes`` is a number of cells, or the least and the most. Raises ``Stopped`` at the time-out or,
    without one, after a fixed amount of work.
    """
    return generated(region, piece_sizes, moves, grid, seed, Budget(timeout, 1, progress))


def generated(
    region: str | Iterable[str] | Cells,
    piece_sizes: int | tuple[int, int],
    moves: str | None,
    grid: str | None,
    seed: Seed,
    budget: Budget,
) -> Puzzle:
    board = Puzzle(region, [], grid=grid, moves=moves)
    designer = _Designer(
        board, moves or board._grid.default_moves, _sizes(piece_sizes), generator(seed), budget
    )
    try:
        return designer.run()
    except Stopped:
        tried = f"{counted(designer.tried, 'set')} of pieces"
        raise Stopped(
            f"stopped after {tried}, with none proved to have just one solution; "
            "larger pieces, a smaller region or a longer time-out would help"
        ) from None


def _sizes(given: object) -> tuple[int, int]:
    ends = given if isinstance(given, list | tuple) else (given, given)
    if len(ends) != 2:
        raise InputError(f"piece_sizes is a number, or the least and the most, not {quoted(given)}")
    least, most = (whole_number(end, "a piece's size", least=1) for end in ends)
    if least > most:
        raise InputError(f"the piece sizes run backwards, from {least} to {most}")
    return least, most


class _Designer:
    def __init__(
        self, board: Puzzle, moves: str, sizes: tuple[int, int], chance: Random, budget: Budget
    ) -> None:
        self._board, self._grid, self._moves = board, board._grid, moves
        self._chance, self._budget = chance, budget
        self._effort, self._limit = 0, _EFFORT if budget.timeout is None else inf
        self.tried = 0
        if not board.region:
            raise InputError("the region has no cells")
        least, most = sizes
        halves = least <= len(board.region) // 2  # one piece alone is no puzzle, where there is a choice
        self._sizes = least, max(least, min(most, len(board.region) - least * halves))

    def run(self) -> Puzzle:
        cutter = self._cutter = Cutter(
            self._grid, self._board.region, self._sizes, self._chance, self._budget
        )
        for island in self._grid.islands(self._board.region):
            if not cutter.divides(len(island)):
                sizes = " to ".join(map(str, dict.fromkeys(self._sizes)))
                what = "the region" if len(island) == len(self._board.region) else "an island of the region"
                raise InputError(
                    f"{what} has {counted(len(island), 'cell')}, which pieces of {sizes} cannot add up to"
                )
        while True:
            self._spend(_FOR_A_PUZZLE // 100)
            if (parts := cutter.cut(self._board.region)) and (puzzle := self._climb(parts)):
                return puzzle

    def _spend(self, effort: int) -> None:
        self._budget.check()
        self._effort += effort
        if self._effort + self._cutter.effort > self._limit:
            raise Stopped

    def _climb(self, parts: list[Part]) -> Puzzle | None:
        """While the solutions are too many to count, the climb goes by ``_ease`` alone."""
        trial, best, idle = parts, _MOST_COUNTED, 0
        while idle < _PATIENCE:
            puzzle = self._puzzle(trial)
            classes = self._classes(puzzle, min(best + 1, _MOST_COUNTED))
            if classes == 1:
                return puzzle
            idle = 0 if classes < best else idle + 1
            if classes == best == _MOST_COUNTED or classes < min(best + 1, _MOST_COUNTED):
                parts, best = trial, classes
            trial = parts
            for _ in range(len(parts) * 4):
                other = self._changed(trial)
                if other and self._ease(other) <= self._ease(trial) + (not self._chance.randrange(8)):
                    trial = other
                    if best < _MOST_COUNTED:
                        break
            if trial is parts:
                break
        return None

    def _ease(self, parts: list[Part]) -> int:
        """A guess at the logarithm of the number of solutions, which many or stout pieces raise."""
        near = self._cutter.neighbours
        joins = sum(other in part for part in parts for cell in part for other in near[cell]) // 2
        return joins + 4 * len(parts)

    def _changed(self, parts: list[Part]) -> list[Part] | None:
        """The parts, with a few neighbours cut again into other shapes."""
        owner = {cell: part for part in parts for cell in part}
        chosen = [self._chance.choice(parts)]
        for _ in range(self._chance.randint(1, 3)):
            near = [
                owner[other] for part in chosen for cell in part for other in self._cutter.neighbours[cell]
            ]
            if near := [part for part in near if part not in chosen]:
                chosen.append(self._chance.choice(near))
        self._spend(500 * len(owner))
        for _ in range(4):
            again = self._cutter.cut([cell for part in chosen for cell in part])
            if again and self._shapes(again) != self._shapes(chosen):
                return [part for part in parts if part not in chosen] + again
        return None

    def _shapes(self, parts: Sequence[Part]) -> Counter[tuple[Coordinates, ...]]:
        """Each shape in its flattest orientation, which tells nothing of how it lay."""
        shapes = Counter[tuple[Coordinates, ...]]()
        for part in parts:
            self._spend(20_000 * len(part))
            ways = self._grid.orientations(part, self._moves)
            shapes[min(ways, key=lambda cells: [*map(self._grid.reading_key, reversed(cells))])] += 1
        return shapes

    def _puzzle(self, parts: Sequence[Part]) -> Puzzle:
        """Parts of one shape are copies of one piece."""
        shapes = sorted(self._shapes(parts).items(), key=lambda entry: (len(entry[0]), entry[0]))
        pieces = [Piece(shape_on(self._grid, cells), count=n, moves=self._moves) for cells, n in shapes]
        return self._board._with(pieces=pieces)

    def _classes(self, puzzle: Puzzle, enough: int) -> int:
        """The classes of solutions, by a complete search unless there are ``enough``."""
        self.tried += 1
        symmetries = Symmetries(merged_evenly(puzzle), self._budget)
        matrix, group = symmetries.encoding.matrix, symmetries.group
        self._spend(_FOR_A_PUZZLE + 5000 * len(matrix.options))
        planned = plan(matrix, group, self._budget)
        self._spend(int(min(planned.work / 16, 400_000_000)))
        classes: set[tuple[int, ...]] = set()
        for case in planned.cases:
            search = Engine(matrix, planned.recipe, forbidden=case.forbidden).search()
            search.listing = True
            while not search.finished:
                done = search.work
                search.run(min(_LONGEST_SLICE, 20_000 + done // 4))
                self._spend(search.work - done)
                for solution in search.take_solutions():
                    classes.add(min(tuple(sorted(map(g.option, solution))) for g in group))
                    if len(classes) >= enough:
                        return enough
        return len(classes)
