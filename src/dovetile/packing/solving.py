"""Finding one solution of a puzzle, or the reason that there is none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dovetile.cover.solving import first_solution
from dovetile.errors import Stopped
from dovetile.packing.answers import Answer, Reason
from dovetile.packing.encoding import Encoding, Stock
from dovetile.search.budget import Budget
from dovetile.search.seeds import Seed

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle


def solve(puzzle: Puzzle, budget: Budget, seed: Seed = None) -> Answer:
    if Stock(puzzle).forced is None:
        return Answer(
            "impossible", puzzle, reason=Reason("area", "the pieces cannot add up to the region's area")
        )
    try:
        encoding = Encoding(puzzle, budget)
        found = first_solution(encoding.matrix, budget, seed)
    except Stopped:
        return Answer("stopped", puzzle)
    if found is None:
        return Answer("impossible", puzzle, reason=Reason("exhausted", "a complete search found no solution"))
    return Answer("solved", puzzle, encoding.placements(found))
