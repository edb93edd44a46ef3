"""Using a problem's symmetries: to search less, and to count the solutions that one of them fixes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from dovetile.cover.matrix import Matrix, Option
from dovetile.search.budget import Budget


class Symmetry:
    """A permutation of the items, and one of the options that agrees with it."""

    def __init__(self, items: Sequence[int], option: Callable[[int], int]) -> None:
        self.items = items
        self.option = cache(option)


Group = Sequence[Symmetry]


class Case(NamedTuple):
    """The solutions without the ``forbidden`` options, each of which stands for ``weight`` in all."""

    weight: int
    forbidden: list[int]


def pivots(matrix: Matrix, group: Group) -> list[int]:
    """The single items that some symmetry keeps: the best kept first, then those with fewest options."""
    if len(group) < 2:
        return []
    sizes = matrix.native().sizes()
    keepers = {item: sum(g.items[item] == item for g in group) for item in matrix.singles()}
    alike = (item for item in keepers if keepers[item] > 1 and item == min(g.items[item] for g in group))
    return sorted(alike, key=lambda item: (-keepers[item], sizes[item]))


def representatives(matrix: Matrix, group: Group, item: int, rank: Callable[[int], int]) -> list[int]:
    """Of each orbit of the item's options, under the symmetries that keep the item, the first by rank."""
    keepers = [g for g in group if g.items[item] == item]
    chosen = []
    seen: set[int] = set()
    for option in sorted(matrix.native().options_of(item), key=rank):
        if option not in seen:
            chosen.append(option)
            seen.update(g.option(option) for g in keepers)
    return chosen


def others(matrix: Matrix, item: int, kept: Iterable[int]) -> list[int]:
    return sorted(set(matrix.native().options_of(item)).difference(kept))


def cases(
    matrix: Matrix, group: Group, item: int, rank: Callable[[int], int], spent: Sequence[int] = ()
) -> list[Case]:
    """Cases whose weighted counts add up to the total, with the item held to one option of each orbit.

    Where the options held to are themselves symmetric, what is left of the group goes to another item.
    """
    keepers = [g for g in group if g.items[item] == item]
    by_stabiliser: dict[tuple[Symmetry, ...], list[int]] = {}
    for option in representatives(matrix, group, item, rank):
        by_stabiliser.setdefault(tuple(g for g in keepers if g.option(option) == option), []).append(option)
    found = []
    for stabiliser, kept in by_stabiliser.items():
        weight, forbidden = len(keepers) // len(stabiliser), others(matrix, item, kept)
        touched = {item, *spent}.union(*(matrix.options[option] for option in kept))
        again = [pivot for pivot in pivots(matrix, stabiliser) if pivot not in touched][: len(spent) < 2]
        inner = cases(matrix, stabiliser, again[0], rank, [*spent, item]) if again else [Case(1, [])]
        found += [Case(weight * case.weight, forbidden + case.forbidden) for case in inner]
    return found


def fixed_by(matrix: Matrix, symmetry: Symmetry, budget: Budget) -> Matrix:
    """The problem whose solutions are those that the symmetry carries onto themselves.

    Its items are orbits of items, and its options are orbits of options. Such an option uses every item of an
    orbit equally often, so the orbit's first item speaks for it.
    """
    leaders: dict[int, int] = {}  # each orbit's first item, and the orbit's number
    orbit_of: dict[int, int] = {}
    for first in range(len(matrix.ranges)):
        if first not in orbit_of:
            leaders[first] = len(leaders)
            orbit_of.update(dict.fromkeys(_cycle(first, symmetry.items.__getitem__), leaders[first]))
    options: list[Option] = []
    seen: set[int] = set()
    for option in matrix.native().ids:
        if option not in seen:
            budget.check()
            orbit = _cycle(option, symmetry.option)
            seen.update(orbit)
            used = [item for member in orbit for item in matrix.options[member]]
            if len(set(used)) == len(used) or all(n <= matrix.ranges[i][1] for i, n in Counter(used).items()):
                options.append(tuple(leaders[item] for item in used if item in leaders))
    orders = [list(dict.fromkeys(map(orbit_of.__getitem__, order))) for order in matrix.orders]
    return Matrix([matrix.ranges[item] for item in leaders], options, orders=orders)


def _cycle(start: int, step: Callable[[int], int]) -> list[int]:
    cycle = [start]
    while (following := step(cycle[-1])) != start:
        cycle.append(following)
    return cycle
