"""Weights that no placement falls below, from the dual of a linear programme.

The programme lays fractions of placements, and pays for each cell or piece that it misses or overuses. If it
cannot avoid paying, its prices are the weights. HiGHS works in floating point, so they are then rounded.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, inf

from dovetile import tuning
from dovetile.packing.highs import Programme
from dovetile.packing.reasons.colourings import SparseRows, refutes
from dovetile.packing.reasons.remainder import Bounds
from dovetile.search.budget import Budget, batches
from dovetile.search.steps import Steps

_SCALES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 24, 60, 120, 840)
_TOLERANCE = 1e-6


def linear_weights(rows: SparseRows, ranges: Sequence[Bounds], budget: Budget) -> Steps[list[int] | None]:
    """Whole weights under which no row weighs less than 0, and the whole weighs less at its heaviest."""
    model = Programme(budget, presolve="off", solver="simplex")
    highs = model.highs
    size, entries = len(ranges), 0
    lower, upper = [least for least, _ in ranges], [inf if most is None else most for _, most in ranges]
    highs.addRows(size, lower, upper, 0, [], [], [])
    for sign in (1, -1):
        every = list(range(size))
        highs.addCols(size, [1] * size, [0] * size, [inf] * size, size, every, every, [sign] * size)
        yield 300_000 + 1000 * size
    for batch in batches(rows):
        starts: list[int] = []
        indices: list[int] = []
        values: list[int] = []
        for row in batch:
            starts.append(len(indices))
            uses = dict.fromkeys(row, 1)
            if len(uses) < len(row):
                uses = Counter(row)
            indices += uses
            values += uses.values()
        zeros = [0] * len(batch)
        highs.addCols(len(batch), zeros, zeros, [inf] * len(batch), len(indices), starts, indices, values)
        entries += len(indices)
        yield 400 * len(indices)
    if not (yield from _solved(model, entries, size)) or highs.getObjectiveValue() < _TOLERANCE:
        return None
    prices = [-price for price in highs.getSolution().row_dual]
    tidy = (yield from _lightest(rows, ranges, budget)) if entries <= tuning.TIDIED_ENTRIES else None
    if tidy and (weights := (yield from _whole(tidy, rows, ranges))):
        return weights
    return (yield from _whole(prices, rows, ranges))


def _lightest(rows: SparseRows, ranges: Sequence[Bounds], budget: Budget) -> Steps[list[float] | None]:
    """The weights of the least size in all, which mark only the part of the board that is at fault.

    Each is the difference of two unknowns. The whole is held to weigh at most -1.
    """
    model = Programme(budget, presolve="off", solver="simplex")
    highs = model.highs
    size = len(ranges)
    upper = [bound for _, most in ranges for bound in (0 if most is None else inf, inf)]
    highs.addCols(2 * size, [1] * (2 * size), [0] * (2 * size), upper, 0, [], [], [])
    whole = [value for least, most in ranges for value in (most or 0, -least)]
    highs.addRow(-inf, -1, 2 * size, list(range(2 * size)), whole)
    starts: list[int] = []
    indices: list[int] = []
    values: list[int] = []
    for batch in batches(rows):
        for row in batch:
            starts.append(len(indices))
            for unknown, uses in Counter(row).items():
                indices += 2 * unknown, 2 * unknown + 1
                values += uses, -uses
        yield 4000 * len(batch)
    highs.addRows(len(rows), [0] * len(rows), [inf] * len(rows), len(indices), starts, indices, values)
    if not (yield from _solved(model, len(indices), len(rows), rounds=5)):
        return None
    parts = highs.getSolution().col_value
    return [plus - minus for plus, minus in zip(parts[::2], parts[1::2], strict=True)]


def _solved(model: Programme, entries: int, size: int, rounds: int = 20) -> Steps[bool]:
    """Runs the simplex method in ever longer rounds."""
    for iterations in (200 << n for n in range(rounds)):
        status = model.run(simplex_iteration_limit=iterations)
        done = model.highs.getInfo().simplex_iteration_count
        yield 100 * entries + done * (10_000 + 20 * size + 2 * entries)
        if status != "unfinished":
            break
    return status == "optimal"


def _whole(prices: list[float], rows: SparseRows, ranges: Sequence[Bounds]) -> Steps[list[int] | None]:
    for weights in _roundings(prices):
        yield 300 * len(weights)
        weights = [min(w, 0) if most is None else w for w, (_, most) in zip(weights, ranges, strict=True)]
        if (yield from refutes(weights, rows, ranges)):
            return weights
    return None


def _roundings(prices: list[float]) -> Iterator[list[int]]:
    """Small whole numbers in proportion to the prices; failing that, large ones rounded up."""
    largest = max(map(abs, prices)) or 1
    levels = set(prices)
    for scale in _SCALES:
        if all(abs((scaled := level * scale / largest) - round(scaled)) < 1e-4 for level in levels):
            yield [round(price * scale / largest) for price in prices]
            break
    for scale in (4**power for power in range(1, 14)):
        yield [ceil(price * scale / largest - _TOLERANCE) for price in prices]
    yield [ceil((price / largest + _TOLERANCE) * 10**9) for price in prices]
