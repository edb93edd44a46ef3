"""Counting at once, with no plan, where a sweep meets only few states."""

from math import log2

from dovetile import tuning
from dovetile._kernel import cover as kernel
from dovetile.cover.matrix import Matrix
from dovetile.search.budget import Budget


def stock_bits(matrix: Matrix, positions: int) -> float:
    """The bits of a sweep's state that are not its window."""
    return sum(log2(1 + most) for _, most in matrix.ranges) - positions


def quick_count(matrix: Matrix, budget: Budget, memory: int) -> int | None:
    """The number of solutions by a transfer matrix, or None if that takes long or outgrows the memory.

    The width of the window bounds the states, but stiff pieces leave very few of those frontiers. So where
    there is next to nothing to use up, the count is tried whatever the bound says.
    """
    order = matrix.orders[0] if matrix.orders else ()
    if not order or (stock := stock_bits(matrix, len(order))) > tuning.TRANSFER_STOCK_BITS:
        return None
    tables = matrix.native(budget).tables(order, kernel.Allowance(0))
    if not tables:
        return None
    if log2(len(order)) + tables.width - 1 + stock > log2(tuning.TRANSFER_STATES):
        if stock > tuning.TRANSFER_TRIAL_BITS or tables.width > tuning.TRANSFER_TRIAL_WIDTH * len(order):
            return None
        memory = min(memory, tuning.TRANSFER_TRIAL_BYTES)
    front = kernel.Front(tables)
    for _ in range(1 + tuning.TRANSFER_STATES // tuning.TRANSFER_SLICE):
        if front.run(tuning.TRANSFER_SLICE):
            return front.count()
        budget.check()
        if front.bytes() > memory:
            break
    return None
