"""Listing a puzzle's solutions."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from typing import TYPE_CHECKING

from dovetile.cover.solving import all_solutions, distinct_solutions
from dovetile.packing.answers import Placement
from dovetile.packing.encoding import Encoding
from dovetile.packing.solving import ruled_out
from dovetile.packing.symmetries import Symmetries
from dovetile.search.budget import Budget

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle


def solutions(
    puzzle: Puzzle, budget: Budget, distinct: bool = False
) -> Generator[list[Placement], None, None]:
    if ruled_out(puzzle, budget):
        return
    encoding = Encoding(puzzle, budget)
    if distinct:
        found = distinct_solutions(encoding.matrix, Symmetries(encoding, budget).group, budget)
    else:
        found = all_solutions(encoding.matrix, budget)
    with closing(found):
        yield from map(encoding.placements, found)
