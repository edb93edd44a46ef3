"""Finding one solution of a matrix.

No one search is best at it, so three run side by side: fewest ways first, a sweep, and short dives that
restart and learn. The first two are complete. All go in rounds of counted work, and the first in line wins a
tie, so the answer depends on neither the clock nor the number of threads.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack

from dovetile._kernel import cover as kernel
from dovetile.cover.engines import Engine, Recipe
from dovetile.cover.matrix import Matrix
from dovetile.cover.steps import SLICE, Steps, finished
from dovetile.search.budget import Budget, paced
from dovetile.search.seeds import Seed, generator

# Amounts of work:
_FIRST_SLICE = 200_000
_ALONE = 2_000_000  # a search this short is over before the others could be set up
_FOR_AN_OPTION = 500  # what it costs to set up the dives
_UNTHREADED = 40_000_000
_UNPLANNED = 1_000_000_000
_WITHIN_REACH = 10**12  # a complete search of this size gets most of the work

_MEMORY = 2**28  # bytes for a sweep's memo
_AT_ONCE = 20_000  # options between looks at the clock


def first(matrix: Matrix, budget: Budget, seed: Seed = None) -> list[int] | None:
    """One solution, as options in the order chosen, or None after a complete search."""
    return finished(searching(matrix, budget, seed_number(seed)), budget)


def seed_number(seed: Seed) -> int | None:
    """A seed as 64 bits, drawn once from the caller's generator."""
    return None if seed is None else generator(seed).getrandbits(64)


def searching(
    matrix: Matrix, budget: Budget, seed: int | None, *, minor: bool = False
) -> Steps[list[int] | None]:
    """``first``, in steps. A ``minor`` search is one of many: it keeps to one thread and little memory."""
    order: Sequence[int] = range(len(matrix.options))
    if seed is not None:
        order = _shuffled(len(order), seed, budget)
        matrix = _reordered(matrix, order, budget)
    found = yield from _race(matrix, budget, seed or 0, minor)
    return None if found is None else [order[option] for option in found]


def _shuffled(count: int, seed: int, budget: Budget) -> list[int]:
    draw, order = generator(seed).random, list(range(count))
    for place in paced(range(count), budget):
        other = int(draw() * (place + 1))
        order[place], order[other] = order[other], order[place]
    return order


def _reordered(matrix: Matrix, order: Sequence[int], budget: Budget) -> Matrix:
    reordered = Matrix(matrix.ranges, [], orders=matrix.orders)
    for start in range(0, len(order), _AT_ONCE):
        budget.check()
        batch = order[start : start + _AT_ONCE]
        reordered.options += map(matrix.options.__getitem__, batch)
        reordered.colours += map(matrix.colours.__getitem__, batch if matrix.colours else ())
    return reordered


class _Lane:
    """One of the searches. It gets ``share`` eighths of each round's slice."""

    recipe: Recipe | None = None
    share = 4
    ended = False
    solution: list[int] | None = None
    work = nodes = 0
    fraction = 0.0

    def run(self, work: int) -> None:
        raise NotImplementedError


class _Complete(_Lane):
    def __init__(self, engine: Engine) -> None:
        self.recipe = engine.recipe
        self._search = engine.search()
        self._search.listing = True

    def run(self, work: int) -> None:
        search = self._search
        search.run(work)
        self.solution = next(iter(search.take_solutions()), None)
        self.ended = search.finished or self.solution is not None
        self.work, self.nodes, self.fraction = search.work, search.nodes, 1 - search.left()


class _Dives(_Lane):
    def __init__(self, matrix: Matrix, budget: Budget, seed: int) -> None:
        from dovetile._kernel.floors import Restarts

        self._search = Restarts(matrix.bounded_ranges(), seed)
        for start in range(0, len(matrix.options), _AT_ONCE):
            budget.check()
            batch = slice(start, start + _AT_ONCE)
            self._search.extend(matrix.options[batch], matrix.colours[batch])

    def run(self, work: int) -> None:
        self.solution = self._search.run(work)
        self.ended = self.solution is not None
        self.work, self.nodes = self._search.work, self._search.nodes


def _race(matrix: Matrix, budget: Budget, seed: int, minor: bool) -> Steps[list[int] | None]:
    matrix.native(budget)
    lanes: list[_Lane] = [_Complete(Engine(matrix))]
    lanes[0].share = 8  # it is the likeliest to win
    joining: list[tuple[int, Callable[[], list[_Lane]]]] = [  # each waits until it can repay its setting up
        (_FOR_AN_OPTION, lambda: [_Dives(matrix, budget, seed)]),
        (8 * _FOR_AN_OPTION, lambda: _sweep(matrix, budget, minor)),
    ]
    work, planned = 0, minor
    each: Callable[[Callable[[_Lane], None], list[_Lane]], Iterable[None]] = map
    with ExitStack() as stack:
        while True:
            if joining and work > _ALONE + joining[0][0] * len(matrix.options):
                cost, join = joining.pop(0)
                lanes += join()
                yield cost * len(matrix.options)
            if each is map and work > _UNTHREADED and budget.threads > 1 and not minor:
                from concurrent.futures import ThreadPoolExecutor

                each = stack.enter_context(ThreadPoolExecutor(budget.threads, "dovetile")).map
            if not planned and work > _UNPLANNED + 100 * _FOR_AN_OPTION * len(matrix.options):
                planned = True
                lanes = _replanned(lanes, matrix, budget)
            done = _round(lanes, min(SLICE, _FIRST_SLICE + work // 8), each, budget)
            for lane in lanes:
                if lane.ended:
                    return lane.solution
            if not minor:
                budget.fraction = max(lane.fraction for lane in lanes)
            work += done
            yield done


def _round(
    lanes: list[_Lane],
    work: int,
    each: Callable[[Callable[[_Lane], None], list[_Lane]], Iterable[None]],
    budget: Budget,
) -> int:
    """Give each lane its share of a slice, and return the work done."""
    before, nodes = sum(lane.work for lane in lanes), sum(lane.nodes for lane in lanes)
    list(each(lambda lane: lane.run(work * lane.share // 8), lanes))
    budget.nodes += sum(lane.nodes for lane in lanes) - nodes
    return sum(lane.work for lane in lanes) - before


def _sweep(matrix: Matrix, budget: Budget, minor: bool) -> list[_Lane]:
    from dovetile.cover.weaving import woven_order

    order = matrix.orders[0] if matrix.orders else woven_order(matrix, budget)
    engine = Engine(matrix, Recipe(order), allowance=kernel.Allowance(_MEMORY // 64 if minor else _MEMORY))
    return [_Complete(engine)] if engine.tables else []


def _replanned(lanes: list[_Lane], matrix: Matrix, budget: Budget) -> list[_Lane]:
    """There may be no solution. If some complete search looks able to finish, it gets most of the work."""
    from dovetile.cover.planning import plan

    allowance = kernel.Allowance(_MEMORY)
    best = plan(matrix, (), budget, allowance)
    if not best.work < _WITHIN_REACH:
        return lanes
    for lane in lanes:
        lane.share = 1
    leader = next((lane for lane in lanes if lane.recipe == best.recipe), None)
    if leader is None:
        leader = _Complete(best.engine or Engine(matrix, best.recipe, allowance=allowance))
        lanes = [*lanes, leader]
    leader.share = 16
    return lanes
