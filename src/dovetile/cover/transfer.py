"""Counting at once, with no plan, where a sweep can meet only few states."""

from math import log2

from dovetile import tuning
from dovetile._kernel import cover as kernel
from dovetile.cover.matrix import Matrix
from dovetile.search.budget import Budget


def stock_bits(matrix: Matrix, positions: int) -> float:
    """The bits of a sweep's state that are not its window."""
    return sum(log2(1 + most) for _, most in matrix.ranges) - positions


def quick_count(matrix: Matrix, budget: Budget, memory: int) -> int | None:
    """The number of solutions by a transfer matrix, or None if that might take long or outgrow the memory."""
    order = matrix.orders[0] if matrix.orders else ()
    if not order or (stock := stock_bits(matrix, len(order))) > tuning.TRANSFER_STOCK_BITS:
        return None
    tables = matrix.native(budget).tables(order, kernel.Allowance(0))
    if not tables or log2(len(order)) + tables.width - 1 + stock > log2(tuning.TRANSFER_STATES):
        return None
    front = kernel.Front(tables)
    while not front.run(tuning.BATCH):
        budget.check()
        if front.bytes() > memory:
            return None
    return front.count()
