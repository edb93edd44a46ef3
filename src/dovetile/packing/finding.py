"""Finding one solution of a puzzle."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from dovetile.cover.first import seed_number
from dovetile.cover.steps import Steps, finished
from dovetile.packing.answers import Placement
from dovetile.packing.copies import merged
from dovetile.packing.direct import solving
from dovetile.search.budget import Budget
from dovetile.search.seeds import Seed

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle

_LEAST_FLOOR = 300  # cells; a smaller region is searched sooner than a floor is planned


def find(
    puzzle: Puzzle, budget: Budget, seed: Seed, between: Callable[[int], object] | None = None
) -> list[Placement] | None:
    """The fixed pieces and then the rest in the order laid, or None after a complete search.

    ``between`` is called at repeatable moments, in the caller's thread, with the work done so far in units of
    roughly a nanosecond. What it raises ends the search.
    """
    search: Callable[[Puzzle, Budget, int | None], Steps[list[Placement] | None]] = solving
    if len(puzzle.region) >= _LEAST_FLOOR:
        from dovetile.packing.floors.race import laying

        search = laying
    copies = merged(puzzle)
    found = finished(search(copies.puzzle, budget, seed_number(seed)), budget, between)
    return None if found is None else copies.dealt(found)
