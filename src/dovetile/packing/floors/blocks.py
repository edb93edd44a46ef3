"""Finding the small boxes that the pieces fill."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import product
from math import gcd, prod
from typing import NamedTuple

from dovetile.cover.first import Steps
from dovetile.packing.answers import Placement
from dovetile.packing.direct import solving
from dovetile.packing.floors.site import ANY, Site, Size, solid
from dovetile.packing.pieces import Form
from dovetile.packing.puzzle import Puzzle

_MOST_CELLS = 1_000
_SETTING_UP = 500_000  # the work of stating a box as a puzzle
_FOR_A_PLACEMENT = 1_000
_LOOKING_UP = 20_000


class Block(NamedTuple):
    size: Size
    laid: list[tuple[int, Size]]  # the site's forms, and where their first cells lie


class Quarry:
    """Searches many boxes by turns, the small ones most. ``blocks`` holds those that it has filled.

    A box that can be cut into two filled ones is not searched.
    """

    def __init__(self, site: Site) -> None:
        self.blocks: dict[Size, Block] = {}
        self._site = site
        free = [n for n, uses in zip(site.pieces, site.ranges, strict=False) if uses == ANY]
        self._pieces = [replace(site.puzzle.pieces[n], count="any") for n in free]
        self._forms = {
            (free.index(n), form): number for number, (n, form) in enumerate(site.forms) if n in free
        }
        self._searches: dict[Size, Steps[list[Placement] | None]] = {}
        self._queue = [(_urgency(size, 0), size, 0) for size in self._sizes()] if self._forms else []
        self._queue.sort()

    def _sizes(self) -> Iterator[Size]:
        site = self._site
        step = gcd(*(len(piece.shape) for piece in self._pieces))
        longest = max(12, (8 if site.size[2] == 1 else 3) * site.reach)
        most = min(_MOST_CELLS, len(site.cells) // 2)
        for size in product(*(range(1, min(side, longest, most) + 1) for side in site.size)):
            cells = prod(size) * site.grid.kinds
            if cells <= most and not cells % step:
                yield size

    def digging(self) -> Steps[Block | None]:
        """The next block that is not made of smaller ones, or None if there are no more."""
        while self._queue:
            _, size, spent = heappop(self._queue)
            if self._join(size):
                self._searches.pop(size, None)
                yield _LOOKING_UP
                continue
            if size not in self._searches:
                self._searches[size] = self._search(size)
            try:
                work = next(self._searches[size])
            except StopIteration as end:
                del self._searches[size]
                if end.value:
                    self.blocks[size] = Block(size, list(map(self._laid, end.value)))
                    return self.blocks[size]
            else:
                heappush(self._queue, (_urgency(size, spent + work), size, spent + work))
                yield work
        return None

    def _join(self, size: Size) -> bool:
        for axis, side in enumerate(size):
            for cut in range(1, side // 2 + 1):
                near, far = (self.blocks.get(resized(size, axis, length)) for length in (cut, side - cut))
                if near and far:
                    moved = [(form, resized(at, axis, at[axis] + cut)) for form, at in far.laid]
                    self.blocks[size] = Block(size, near.laid + moved)
                    return True
        return False

    def _search(self, size: Size) -> Steps[list[Placement] | None]:
        site = self._site
        box = Puzzle(site.grid.box(size[: site.grid.dimension]), self._pieces, grid=site.grid.name)
        seed = site.random.getrandbits(64) if site.seeded else None
        yield _SETTING_UP + _FOR_A_PLACEMENT * prod(size) * len(self._forms)
        return (yield from solving(box, site.budget, seed, minor=True))

    def _laid(self, placement: Placement) -> tuple[int, Size]:
        form = self._forms[placement.piece, Form(placement.shape.cells, placement.colours)]
        return form, solid(placement.cells[0][: self._site.grid.dimension], 0)


def _urgency(size: Size, spent: int) -> int:
    return (spent + 10 * _SETTING_UP) * prod(size) ** 2


def resized(size: Size, axis: int, length: int) -> Size:
    return (*size[:axis], length, *size[axis + 1 :])
