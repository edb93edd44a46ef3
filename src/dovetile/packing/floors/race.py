"""The ways to lay a floor, run by turns until one succeeds or proves that none can."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from dovetile import limits
from dovetile._kernel import floors as kernel
from dovetile.cover.steps import Steps, by_turns, finished
from dovetile.packing.answers import Placement
from dovetile.packing.direct import solving
from dovetile.packing.floors.pairs import all_pairs, matching
from dovetile.packing.floors.paving import paving
from dovetile.packing.floors.site import Site
from dovetile.packing.floors.windows import advancing, mixing
from dovetile.search.budget import Budget

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle

# What a method returns: a floor, placements, None for a proof that there is no cover, or False to give up.
Outcome = kernel.Floor | list[Placement] | Literal[False] | None

_MOST_PLACEMENTS = 2_000_000  # more would take gigabytes to list, and no search of them ends
_FOR_A_PLACEMENT = 2_000  # the work that the others do before placements are listed


def laying(puzzle: Puzzle, budget: Budget, seed: int | None) -> Steps[list[Placement] | None]:
    """One solution, or None with a proof that there is none. May never end."""
    site = Site(puzzle, budget, seed)
    if not site.suits_a_floor:
        return (yield from solving(puzzle, budget, seed))
    yield from site.surveying()
    outcome: Outcome = (yield from matching(site)) if all_pairs(site) else False
    if outcome is False:
        methods: dict[Steps[Outcome], int] = {paving(site, laying): 0}
        placements = len(site.cells) * len(site.forms) // site.grid.kinds
        if site.most_side:
            methods[advancing(site)] = 0
        each = limits.placement_bytes(max(site.stock.sizes))
        if (placements <= _MOST_PLACEMENTS and limits.affords(placements, each)) or not site.most_side:
            methods[solving(puzzle, budget, seed)] = _FOR_A_PLACEMENT * placements
        outcome = yield from by_turns(methods)
    assert outcome is not False  # neither a front nor the complete search gives up
    if not isinstance(outcome, kernel.Floor):
        return outcome
    if site.seeded:
        finished(mixing(site, outcome), budget)  # without a pause, since no proof can come now
    return site.placements(outcome)
