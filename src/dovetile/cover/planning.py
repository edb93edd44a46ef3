"""Choosing how to search, so that users never have to.

The candidates (an engine, a direction, an item on which to break the symmetry) are probed in rounds, and the
dear ones dropped. Probes are seeded and measured in work, so a problem always gets the same plan.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from dovetile._kernel import cover as kernel
from dovetile.cover import symmetry
from dovetile.cover.engines import MEMORY, Engine, Recipe
from dovetile.cover.matrix import Matrix
from dovetile.cover.symmetry import Case, Group
from dovetile.search.budget import Budget

_FIRST_PROBE = 200_000  # work for each candidate in the first round
_SETTING_UP = 500_000  # what it costs to make a candidate
_SHARE = 0.04  # of the best guess at the search, what planning may cost
_MOST_PLANNING = 400_000_000
_LONGEST_PROBE = 30_000_000  # short enough for a time-out to strike soon
_MEMO_DECIDES = 100  # a memo that spares this many times its work leaves nothing else a chance
_PIVOTS = 16


class Plan(NamedTuple):
    recipe: Recipe
    cases: list[Case]
    work: float  # a guess


class _Candidate:
    def __init__(self, matrix: Matrix, group: Group, recipe: Recipe, pivot: int | None, memory: int) -> None:
        self.recipe, self.pivot = recipe, pivot
        self.rank = _rank(matrix, recipe)
        forbidden = []
        if pivot is not None:
            forbidden = symmetry.others(
                matrix, pivot, symmetry.representatives(matrix, group, pivot, self.rank)
            )
        self.engine = Engine(matrix, recipe, forbidden=forbidden, allowance=kernel.Allowance(memory // 8))
        self.usable = recipe.order is None or self.engine.tables is not None
        self.search = self.engine.search()
        self.pilot = self.engine.search() if self.engine.tables else None
        self.probed = 0
        self.tree = 0.0  # the work without a memo
        self.gain = 1.0  # how many times less it has been with one

    @property
    def cost(self) -> float:
        return self.pilot.work if self.pilot and self.pilot.finished else self.tree / self.gain

    def probe(self, work: int) -> None:
        _, guess, _ = self.search.estimate(work, self.probed)
        self.probed += work
        self.tree += (guess - self.tree) * work / self.probed
        if self.pilot and self.tree > 50 * work:
            self.pilot.run(work)
            self.gain = 1 + self.pilot.saved / max(1, self.pilot.work)


def _rank(matrix: Matrix, recipe: Recipe) -> Callable[[int], int]:
    """Which option of an orbit to keep: the one that the search meets soonest."""
    if recipe.order is None:
        return int
    position = {item: place for place, item in enumerate(recipe.order)}
    return lambda option: min([position.get(item, len(position)) for item in matrix.options[option]])


def _choices(matrix: Matrix, group: Group) -> Iterator[tuple[Recipe, int | None]]:
    """Recipes and pivots, the likeliest first."""
    sweeps = [Recipe(order) for order in matrix.orders]
    pivots: list[int | None] = [*symmetry.pivots(matrix, group)[:_PIVOTS]] or [None]
    for recipe in [Recipe(), *sweeps]:
        yield recipe, pivots[0]
    if len(matrix.ranges) > 256:
        yield Recipe(handover=128), pivots[0]
    for pivot in pivots[1:]:
        for recipe in [Recipe(), *sweeps[:2]]:
            yield recipe, pivot


def plan(matrix: Matrix, group: Group, budget: Budget, memory: int = MEMORY) -> Plan:
    """The cheapest way found to visit every solution, or one of each orbit under the group."""
    matrix.native(budget)
    choices = _choices(matrix, group)
    field: list[_Candidate] = []
    work, spent = _FIRST_PROBE, 0.0

    def allowance() -> float:
        return min(_MOST_PLANNING, _SHARE * min(candidate.cost for candidate in field)) - spent

    for recipe, pivot in choices:
        budget.check()
        if field and _outclassed(field, recipe, pivot):
            continue
        candidate = _Candidate(matrix, group, recipe, pivot, memory)
        spent += _SETTING_UP + work + 20 * len(matrix.options)
        if candidate.usable:
            candidate.probe(work)
            field.append(candidate)
        if field[0].cost < 4 * _SETTING_UP or (len(field) > 1 and allowance() < spent):
            break
    tolerance = 8.0
    while not any(candidate.gain > _MEMO_DECIDES for candidate in field):
        best = min(candidate.cost for candidate in field)
        field = [c for c in field if c.cost <= tolerance * best or (c.gain > 2 and c is _first_sweep(field))]
        work, tolerance = min(3 * work, _LONGEST_PROBE), tolerance**0.6
        if len(field) == 1 or allowance() < work * len(field) / 2:
            winner = min(field, key=lambda candidate: candidate.cost)
            if winner.pivot is None or winner.gain > 10:  # each case would fill a memo of its own
                return Plan(winner.recipe, [Case(1, [])], winner.cost)
            return Plan(winner.recipe, symmetry.cases(matrix, group, winner.pivot, winner.rank), winner.cost)
        for candidate in field:
            budget.check()
            candidate.probe(work)
            spent += work * (2 if candidate.pilot else 1)
    narrowest = min(field, key=lambda c: c.engine.tables.width if c.engine.tables else len(matrix.ranges) + 1)
    return Plan(narrowest.recipe, [Case(1, [])], narrowest.cost)


def _first_sweep(field: list[_Candidate]) -> _Candidate | None:
    return next((candidate for candidate in field if candidate.pilot), None)


def _outclassed(field: list[_Candidate], recipe: Recipe, pivot: int | None) -> bool:
    """Whether this is a further pivot for an engine that did far worse than the other with the first."""
    kin = [c.cost for c in field if (c.recipe.order is None) == (recipe.order is None)]
    return pivot != field[0].pivot and (not kin or min(kin) > 3 * min(c.cost for c in field))
