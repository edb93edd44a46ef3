"""The caller's costs, as a matrix with a row and a column for each slot."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dovetile.errors import InputError, quoted
from dovetile.jigsaw.pieces import FLAT, Sided, side_name
from dovetile.search.budget import Budget

Array = NDArray[Any]
BLOCK = 64  # rows handled at once, so that no step copies the whole matrix


class Costs:
    """What it costs to join two slots: the same either way, and infinite where they cannot meet."""

    def __init__(self, pieces: Sequence[Sided], cost: Any, turn: bool, budget: Budget) -> None:
        self._pieces, self._budget = pieces, budget
        self._sides = [side for piece in pieces for side in piece.sides]
        self.turn = turn
        self.flat = np.array([side is FLAT for side in self._sides])
        self._slots = np.arange(len(self._sides))
        self._matrix = self._asked(cost) if callable(cost) else self._checked(cost)

    def blocks(self) -> Iterator[tuple[slice, Array]]:
        """The matrix, some rows at a time."""
        for start in range(0, len(self._slots), BLOCK):
            self._budget.check()
            rows = slice(start, start + BLOCK)
            block = self._matrix[rows].astype(np.result_type(self._matrix, np.float32))
            with np.errstate(invalid="ignore"):
                block += np.ascontiguousarray(self._matrix[:, rows]).T
            block[~self._may_meet(rows)] = np.inf
            if not block.min() > -np.inf:
                row, other = np.argwhere(~(block > -np.inf))[0].tolist()
                raise InputError(
                    f"the cost of {self._pair(start + row, other)} is {block[row, other]}; "
                    "give a number, or infinity for sides that cannot meet"
                )
            yield rows, block

    def _may_meet(self, rows: slice) -> Array:
        slots = self._slots[rows, None]
        allowed: Array = ~self.flat[rows, None] & ~self.flat
        np.put_along_axis(allowed, slots & ~3 | np.arange(4), False, axis=1)  # the piece's own sides
        return allowed if self.turn else allowed & ((slots + 2) & 3 == self._slots & 3)

    def _pair(self, slot: int, other: int) -> str:
        return f"{side_name(self._pieces, slot)} against {side_name(self._pieces, other)}"

    def _asked(self, cost: Callable[[Any, Any], float]) -> Array:
        """Ask once about each pair. Only the upper triangle is filled, since `blocks` adds the lower."""
        sides, count = self._sides, len(self._sides)
        matrix = np.zeros((count, count), np.float32)
        for slot, side in enumerate(sides):
            self._budget.fraction = 1 - (1 - slot / count) ** 2
            self._budget.check()
            others = (slot + np.flatnonzero(self._may_meet(slice(slot, slot + 1))[0, slot:])).tolist()
            answers = [cost(side, sides[other]) for other in others]
            if not _are_numbers(answers):
                other, answer = next(p for p in zip(others, answers, strict=True) if not _are_numbers([p[1]]))
                raise InputError(
                    f"cost must return a number, lower for a better fit, but gave {quoted(answer)} "
                    f"for {self._pair(slot, other)}"
                )
            matrix[slot, others] = answers
        return matrix

    def _checked(self, cost: Any) -> Array:
        count = len(self._sides)
        wanted = f"cost must be a function or a {count} x {count} array of numbers, with a row for each side"
        try:
            matrix = np.asarray(cost)
        except ValueError:
            raise InputError(f"{wanted}; its rows differ in length") from None
        if matrix.dtype.kind not in "iuf":
            raise InputError(f"{wanted}, not {quoted(cost)}")
        if matrix.shape != (count, count):
            raise InputError(f"{wanted}; its shape is {matrix.shape}")
        return matrix


def _are_numbers(answers: list[Any]) -> bool:
    """True and False are not: they come from a `match`, for which higher is better."""
    return all(
        hasattr(kind, "__float__") and not issubclass(kind, bool | np.bool_ | np.ndarray)
        for kind in set(map(type, answers))
    )
