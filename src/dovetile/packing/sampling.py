"""Solutions drawn uniformly at random.

The solutions are counted, and a number below the count is drawn for each sample. The search then goes down
to the solution with that number, counting the branches that it passes by. All samples go down together.

Where the count broke a symmetry, each of its cases stands for ``weight`` times as many solutions as it has.
A case is drawn by that, and a random symmetry then spreads its solution evenly over the whole class.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import accumulate
from typing import TYPE_CHECKING, Self

from dovetile import limits
from dovetile._kernel import cover as kernel
from dovetile.cover.engines import Branch, Engine, Ids, Listing
from dovetile.cover.planning import plan
from dovetile.errors import whole_number
from dovetile.limits import MEMORY
from dovetile.packing.answers import Placement
from dovetile.packing.copies import merged_evenly
from dovetile.packing.solving import ruled_out
from dovetile.packing.symmetries import Symmetries
from dovetile.search.budget import Budget
from dovetile.search.runner import run
from dovetile.search.seeds import Seed, generator

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle

MOST_SAMPLES = 10_000_000

_SHORT_COUNT = 2_000_000  # work that is done at once, without the runner
_LISTED = 16  # with no more solutions than this for each sample, listing them beats going further down


class _Counting(Branch[int]):
    def __init__(self, engine: Engine, forced: Ids, forbidden: Ids, share: float = 1) -> None:
        super().__init__(forced, forbidden, share)
        self._engine = engine

    def _start(self) -> kernel.Search:
        return self._engine.search(self.forced, self.forbidden)

    def _results(self, search: kernel.Search) -> Sequence[int]:
        return [search.count()] if search.finished else ()

    def _below(self, forced: Ids, forbidden: Ids, share: float) -> Self:
        return type(self)(self._engine, forced, forbidden, share)


def sample(puzzle: Puzzle, budget: Budget, n: int, seed: Seed = None) -> list[list[Placement]]:
    """``n`` independent draws; none where there is no solution."""
    chance = generator(seed)
    limits.within(whole_number(n, "the number of samples"), MOST_SAMPLES, "samples")
    if not n or ruled_out(puzzle, budget):
        return []
    copies = merged_evenly(puzzle)
    symmetries = Symmetries(copies, budget)
    encoding, group = symmetries.encoding, symmetries.group
    planned = plan(encoding.matrix, group, budget)
    allowance, cases = kernel.Allowance(MEMORY), planned.cases
    engines = [Engine(encoding.matrix, planned.recipe, (), case.forbidden, allowance) for case in cases]
    counts = [_count(engine, (), (), budget) for engine in engines]
    starts = [0, *accumulate(count * case.weight for count, case in zip(counts, cases, strict=True))]
    if not starts[-1]:
        return []
    draws = []
    wanted: list[set[int]] = [set() for _ in cases]
    for _ in range(n):
        budget.check()
        number = chance.randrange(starts[-1])
        case = bisect_right(starts, number) - 1
        rank = (number - starts[case]) % counts[case]
        wanted[case].add(rank)
        draws.append((case, rank, chance.choice(group)))
    found = [
        dict(_ranked(engine, count, sorted(ranks), budget))
        for engine, count, ranks in zip(engines, counts, wanted, strict=True)
    ]
    samples = []
    for case, rank, symmetry in draws:
        budget.check()
        laid = encoding.placements(map(symmetry.option, found[case][rank]))
        if copies.puzzle is not puzzle:
            laid = copies.named(laid, copies.random_naming([each.piece for each in laid], chance))
        samples.append(laid)
    return samples


def _count(engine: Engine, forced: Ids, forbidden: Ids, budget: Budget) -> int:
    budget.check()
    search = engine.search(forced, forbidden)
    search.run(_SHORT_COUNT)
    if search.finished:
        return search.count()
    return sum(run([_Counting(engine, forced, forbidden)], budget, ordered=False))


def _ranked(engine: Engine, count: int, ranks: list[int], budget: Budget) -> Iterator[tuple[int, list[int]]]:
    """The solutions at these rising places in the search's order."""
    nodes: list[tuple[list[int], list[int], int, int, list[int]]] = (
        [([], [], 0, count, ranks)] if ranks else []
    )
    while nodes:
        forced, forbidden, first, end, ranks = nodes.pop()
        branches = engine.search(forced, forbidden).split() if end - first > _LISTED * len(ranks) else []
        if not branches:
            wanted = set(ranks)
            with closing(run([Listing(engine, forced, forbidden)], budget)) as listed:
                numbered = zip(range(first, ranks[-1] + 1), listed, strict=False)
                yield from (pair for pair in numbered if pair[0] in wanted)
        for number, (more, less) in enumerate(branches, 1):
            below = [*forced, *more], [*forbidden, *less]
            after = end if number == len(branches) else first + _count(engine, *below, budget)
            if inside := bisect_left(ranks, after):
                nodes.append((*below, first, after, ranks[:inside]))
            first, ranks = after, ranks[inside:]
            if not ranks:
                break
