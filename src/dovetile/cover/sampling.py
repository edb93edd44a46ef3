"""Solutions drawn uniformly at random.

The solutions are counted, and a number below the count is drawn for each sample. The search then goes down
to the solution with that number, counting the branches that it passes by. All samples go down together.

Where the count broke a symmetry, each of its cases stands for ``weight`` times as many solutions as it has.
A case is drawn by that, and a random symmetry then spreads its solution evenly over the whole class.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import accumulate
from random import Random

from dovetile import tuning
from dovetile._kernel import cover as kernel
from dovetile.cover.engines import Engine, EngineBranch, Ids, Listing
from dovetile.cover.matrix import Matrix
from dovetile.cover.planning import plan
from dovetile.cover.symmetry import Group
from dovetile.limits import MEMORY
from dovetile.search.budget import Budget, paced
from dovetile.search.runner import run


class _Counting(EngineBranch[int]):
    def _results(self, search: kernel.Search) -> Sequence[int]:
        return [search.count()] if search.finished else ()


def drawn(matrix: Matrix, group: Group, n: int, chance: Random, budget: Budget) -> Iterator[list[int]]:
    """``n`` independent draws; none where there is no solution."""
    planned = plan(matrix, group, budget)
    allowance, cases = kernel.Allowance(MEMORY), planned.cases
    engines = [Engine(matrix, planned.recipe, (), case.forbidden, allowance) for case in cases]
    counts = [_count(engine, (), (), budget) for engine in engines]
    starts = [0, *accumulate(count * case.weight for count, case in zip(counts, cases, strict=True))]
    if not starts[-1]:
        return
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
    for case, rank, symmetry in paced(draws, budget, 1):
        yield list(map(symmetry.option, found[case][rank]))


def _count(engine: Engine, forced: Ids, forbidden: Ids, budget: Budget) -> int:
    budget.check()
    search = engine.search(forced, forbidden)
    search.run(tuning.SHORT_COUNT)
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
        branches = (
            engine.search(forced, forbidden).split()
            if end - first > tuning.LISTED_FOR_A_SAMPLE * len(ranks)
            else []
        )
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
