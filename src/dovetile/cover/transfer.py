"""Counting at once, with no plan, where a sweep can meet only few states."""

from __future__ import annotations

from math import log2

from dovetile._kernel import cover as kernel
from dovetile.cover.matrix import Matrix
from dovetile.search.budget import Budget

_MOST_STATES = 2**25  # a bound; beyond it the count should be one that threads and checkpoints can share
_MOST_STOCK_BITS = 8  # with more pieces to use up, the tables are not worth making
_STATES_AT_ONCE = 20_000


def stock_bits(matrix: Matrix, positions: int) -> float:
    """The bits of a sweep's state that are not its window."""
    return sum(log2(1 + most) for _, most in matrix.ranges) - positions


def quick_count(matrix: Matrix, budget: Budget, memory: int) -> int | None:
    """The number of solutions by a transfer matrix, or None if that might take long or outgrow the memory."""
    order = matrix.orders[0] if matrix.orders else ()
    if not order or (stock := stock_bits(matrix, len(order))) > _MOST_STOCK_BITS:
        return None
    tables = matrix.native(budget).tables(order, kernel.Allowance(0))
    if not tables or log2(len(order)) + tables.width - 1 + stock > log2(_MOST_STATES):
        return None
    front = kernel.Front(tables)
    while not front.run(_STATES_AT_ONCE):
        budget.check()
        if front.bytes() > memory:
            return None
    return front.count()
