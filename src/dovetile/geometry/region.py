"""A *region* is the cells that pieces are to fill. It alone works out where a form fits."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from math import prod
from typing import Self

from dovetile.geometry.cells import Cells, Coordinates, Position
from dovetile.geometry.grid import Grid

_MOST_BITS_A_CELL = 32


class Region(tuple[Position, ...]):
    """Cells in reading order. They are referred to by their *numbers*, which are their places in this tuple.

    For speed, each cell also has a *code*: one integer, such that moving a cell adds a constant to it.
    """

    grid: Grid

    def __new__(cls, grid: Grid, cells: Iterable[Position]) -> Self:
        region = super().__new__(cls, cells)
        region.grid = grid
        return region

    def __reduce__(self) -> tuple[type, tuple[Grid, tuple[Position, ...]]]:
        return Region, (self.grid, tuple(self))

    @cached_property
    def size(self) -> Coordinates:
        """The sides of the least box round the cells."""
        return self.grid.extents(self)

    def most_placements(self, form: Cells) -> int:
        """A quick bound on the number of places where a form fits."""
        sides = zip(self.size, self.grid.extents(form), strict=True)
        return min(len(self), prod(max(0, room - side + 1) for room, side in sides))

    def fits(
        self,
        form: Cells,
        check: Callable[[], None],
        among: Iterable[int] | None = None,
        handle: int = 0,
        barred: Iterable[Collection[int]] = (),
    ) -> list[list[int]]:
        """Every way to lay a form. With ``among``, its cell ``form[handle]`` must lie on one of those.

        There is a list for each cell of the form, with the number of the cell under it in each placement; or
        no list at all, if it fits nowhere. ``check`` is called between steps. ``barred`` may give, for each
        cell of the form, the cells on which it must not lie.
        """
        codes, numbers, offsets = self._codes, self._numbers, self._offsets(form)
        offsets = [offset - offsets[handle] for offset in offsets]
        if among is None and offsets and self._bits:
            starts, untried = self._starts(offsets, check), []
        else:
            starts, untried = codes if among is None else [codes[number] for number in among], offsets
        if (kinds := self.grid.kinds) > 1:
            starts = [code for code in starts if code % (2 * kinds) == form[handle][-1]]
        for offset in filter(None, reversed(untried)):  # the farthest cells rule out the most
            check()
            if not (starts := [code for code in starts if code + offset in numbers]):
                break
        for offset, cells in zip(offsets, barred, strict=False):
            if cells and starts:
                starts = [code for code in starts if numbers[code + offset] not in cells]
        return [[numbers[code + offset] for code in starts] for offset in offsets] if starts else []

    def _starts(self, offsets: list[int], check: Callable[[], None]) -> list[int]:
        """The codes from which every offset leads to a cell, found by shifting the bits of the region."""
        check()
        bits = found = self._bits
        for offset in offsets:
            found &= bits >> offset if offset > 0 else bits << -offset
        highest = self._codes[0] + found.bit_length() - 1
        return [highest - one.start() for one in re.finditer("1", f"{found:b}")][::-1]

    def under(self, form: Cells, number: int) -> list[int]:
        """The cells under a form whose first cell lies on this one; none if it does not fit there."""
        code, numbers = self._codes[number], self._numbers
        cells = [numbers.get(code + offset, -1) for offset in self._offsets(form)]
        return [] if -1 in cells or self.grid.kind(self[number]) != self.grid.kind(form[0]) else cells

    def _offsets(self, form: Cells) -> list[int]:
        """The code of each cell of a form, less that of its first; none if the form is too large."""
        if form not in self._known_offsets:
            codes = self._coded(form) if self.most_placements(form) else []
            self._known_offsets[form] = [code - codes[0] for code in codes]
        return self._known_offsets[form]

    @cached_property
    def _known_offsets(self) -> dict[Cells, list[int]]:
        return {}

    @cached_property
    def _codes(self) -> list[int]:
        return self._coded(self)

    @cached_property
    def _bits(self) -> int:
        """Bit n is set if a cell's code is n above the first. Zero where codes are sparse, or do not rise."""
        codes = self._codes
        if not codes or codes[-1] - codes[0] > _MOST_BITS_A_CELL * len(codes) or codes != sorted(codes):
            return 0
        digits = bytearray(b"0" * (codes[-1] - codes[0] + 1))
        for code in codes:
            digits[codes[-1] - code] = ord("1")
        return int(digits, 2)

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {code: number for number, code in enumerate(self._codes)}

    def _coded(self, cells: Sequence[Coordinates]) -> list[int]:
        """The radix leaves room for a form beside the region, so that no sum carries into the next axis."""
        grid, radix = self.grid, 2 * max(self.size)
        if grid.solid:
            codes = [cell[0] + radix * (cell[1] + radix * cell[2]) for cell in cells]
        else:
            codes = [cell[0] + radix * cell[1] for cell in cells]
        if grid.kinds == 1:
            return codes
        return [2 * grid.kinds * code + cell[-1] for code, cell in zip(codes, cells, strict=True)]
