"""Quick covers to start from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import mul
from typing import TYPE_CHECKING

from dovetile.geometry.cells import Coordinates
from dovetile.geometry.shapes import shape_on
from dovetile.packing.answers import Placement
from dovetile.packing.pieces import Form
from dovetile.packing.reasons.board import Board

if TYPE_CHECKING:
    from random import Random

Forms = Sequence[tuple[int, Form]]  # each with its piece

_SLOPES_TRIED = 20


class Sweep:
    """Lays, on each open cell in turn, the first form that fits. Some orders of forms fall into patterns."""

    def __init__(self, board: Board, cells: Sequence[Coordinates]) -> None:
        self._board, self._cells = board, cells
        self._free = set(cells)
        self._left = [most for _, most in board.given]
        self.laid: list[Placement] = []
        self.effort = 0

    def run(self, forms: Forms, chance: Random, plainly: bool) -> None:
        """``plainly`` takes the largest forms first. Otherwise a lattice of one form may go down first."""
        order = chance.sample(forms, len(forms))
        if plainly or chance.randrange(2):
            order.sort(key=lambda entry: -len(entry[1].cells))
        if not plainly and chance.randrange(2):
            self._lay(order[:1], self._lattice(order[0][1], chance))
        self._lay(order, self._cells)

    def _lattice(self, form: Form, chance: Random) -> list[Coordinates]:
        """One in n of the cells, if stripes of n colours give each of the form's n cells its own."""
        size = len(form.cells)
        for _ in range(_SLOPES_TRIED):
            slope = [chance.randrange(size) for _ in form.cells[0]]
            if len({sum(map(mul, slope, cell)) % size for cell in form.cells}) == size:
                colour = chance.randrange(size)
                self.effort += 500 * len(self._cells)
                return [cell for cell in self._cells if sum(map(mul, slope, cell)) % size == colour]
        return []

    def _lay(self, forms: Forms, starts: Iterable[Coordinates]) -> None:
        puzzle, grid, free, left = self._board.puzzle, self._board.grid, self._free, self._left
        shapes = {form: shape_on(grid, form.cells) for _, form in forms}
        self.effort += 10_000 * len(shapes)
        for cell in filter(free.__contains__, starts):
            self._board.budget.check()
            for piece, form in forms:
                if (copies := left[piece]) == 0:
                    continue
                self.effort += 2500
                at = grid.offset(form.cells[0], cell)
                cells = grid.shifted(form.cells, at)
                if cells[0] == cell and free.issuperset(cells) and puzzle._suits(form, cells):
                    free.difference_update(cells)
                    left[piece] = copies and copies - 1
                    name = puzzle.pieces[piece].name or ""
                    self.laid.append(Placement(piece, shapes[form], grid.public([at])[0], name, form.colours))
                    break
