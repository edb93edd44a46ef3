"""Quick covers to start from."""

from collections.abc import Iterable, Sequence
from operator import mul
from random import Random

from dovetile import tuning
from dovetile.geometry.region import Region
from dovetile.packing.forms import Form, suits
from dovetile.packing.pieces import Placement
from dovetile.packing.placements import laid_at
from dovetile.packing.reasons.remainder import Remainder

Choices = Sequence[tuple[int, Form]]  # each with its piece


class FirstFit:
    """Lays, on each open cell in turn, the first form that fits. Some orders of forms fall into patterns."""

    def __init__(self, board: Remainder, cells: Region) -> None:
        self._board, self._cells = board, cells
        self._free = set(range(len(cells)))
        self._left = [most for _, most in board.given]
        self.laid: list[Placement] = []
        self.effort = 0

    def run(self, forms: Choices, chance: Random, plainly: bool) -> None:
        """``plainly`` takes the largest forms first. Otherwise a lattice of one form may go down first."""
        order = chance.sample(forms, len(forms))
        if plainly or chance.randrange(2):
            order.sort(key=lambda entry: -len(entry[1].cells))
        if not plainly and chance.randrange(2):
            self._lay(order[:1], self._lattice(order[0][1], chance))
        self._lay(order, range(len(self._cells)))

    def _lattice(self, form: Form, chance: Random) -> list[int]:
        """One in n of the cells, if stripes of n colours give each of the form's n cells its own."""
        size = len(form.cells)
        for _ in range(tuning.SLOPES):
            slope = [chance.randrange(size) for _ in form.cells[0]]
            if len({sum(map(mul, slope, cell)) % size for cell in form.cells}) == size:
                colour = chance.randrange(size)
                self.effort += 500 * len(self._cells)
                return [
                    n for n, cell in enumerate(self._cells) if sum(map(mul, slope, cell)) % size == colour
                ]
        return []

    def _lay(self, forms: Choices, starts: Iterable[int]) -> None:
        puzzle, cells, free, left = self._board.puzzle, self._cells, self._free, self._left
        self.effort += 10_000 * len(forms)
        for start in filter(free.__contains__, starts):
            self._board.budget.check()
            for piece, form in forms:
                if (copies := left[piece]) == 0:
                    continue
                self.effort += 2500
                under = cells.under(form.cells, start)
                if under and free.issuperset(under) and suits(puzzle, form, map(cells.__getitem__, under)):
                    free.difference_update(under)
                    left[piece] = copies and copies - 1
                    self.laid.append(laid_at(puzzle, piece, form, cells[start]))
                    break
