"""Finding one solution of a puzzle."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from dovetile.cover.engines import Engine
from dovetile.packing.answers import Placement
from dovetile.packing.encoding import Encoding
from dovetile.search.budget import Budget
from dovetile.search.seeds import Seed, generator

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle


def find(
    puzzle: Puzzle, budget: Budget, seed: Seed, between: Callable[[int], object] | None = None
) -> list[Placement] | None:
    """The fixed pieces and then the rest in the order laid, or None after a complete search.

    ``between`` is called at repeatable moments, in the caller's thread, with the work done so far in units of
    roughly a nanosecond. What it raises ends the search.
    """
    encoding = Encoding(puzzle, budget)
    matrix = encoding.matrix
    order = list(range(len(matrix.options)))
    if seed is not None:
        generator(seed).shuffle(order)
        matrix = matrix.renumbered(range(len(matrix.ranges)), order)
    matrix.native(budget)
    search = Engine(matrix).search()
    search.listing = True
    while True:
        budget.check()
        search.run(min(10_000_000, 200_000 + search.work))
        for found in search.take_solutions():
            return encoding.placements(order[option] for option in found)
        if search.finished:
            return None
        if between:
            between(search.work)
