"""Finding the small boxes that the pieces fill."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import product
from math import gcd, prod
from typing import NamedTuple

from dovetile import tuning
from dovetile.geometry.cells import Coordinates
from dovetile.geometry.motions import Motion
from dovetile.geometry.region import Region
from dovetile.packing.complete import complete_search
from dovetile.packing.floors.guillotine import Guillotine, resized
from dovetile.packing.floors.site import ANY, Site, Size, solid
from dovetile.packing.model import Model
from dovetile.packing.pieces import Placement
from dovetile.search.steps import Steps, Stepwise

Pieces = list[tuple[int, Sequence[Coordinates]]]  # each piece's number and cells


class Block(NamedTuple):
    size: Size
    pieces: Pieces
    laid: list[tuple[int, Size]]  # the site's forms, and where their first cells lie


class BlockSearch:
    """Searches many boxes by turns, the small ones most. ``blocks`` holds those that it has filled.

    A box that can be cut into two filled ones is not searched, nor one that is another turned. A box with
    which a plan for the whole region could be made gets a larger share.
    """

    def __init__(self, site: Site) -> None:
        self.blocks: dict[Size, Block] = {}
        self.work = 0
        self._site = site
        self._free = [n for n, uses in zip(site.pieces, site.ranges, strict=False) if uses == ANY]
        self._pieces = [replace(site.puzzle.pieces[n], count="any") for n in self._free]
        self._forms = {
            (n, form.cells): number for number, (n, form) in enumerate(site.forms) if n in self._free
        }
        self._motions = list(filter(self._keeps_boxes_and_forms, site.grid.motions))
        self._searches: dict[Size, Stepwise[list[Placement] | None]] = {}
        self._wanted: dict[Size, bool] = {}
        sizes: set[Size] = set()
        for size in self._sizes() if self._forms else ():
            site.budget.check()
            if sizes.isdisjoint(self._turned_sizes(size)):
                sizes.add(size)
        self._queue = sorted((_urgency(size, 0), size, 0) for size in sizes)

    def _keeps_boxes_and_forms(self, motion: Motion) -> bool:
        grid = self._site.grid
        self._site.budget.check()
        return all(sum(map(abs, row)) == 1 for row in motion.matrix) and all(
            (n, grid.normalised(motion.apply(cells))) in self._forms for n, cells in self._forms
        )

    def _turned_sizes(self, size: Size) -> dict[Size, Motion]:
        return {
            solid(map(abs, motion.vector(size[: len(motion.matrix)])), 1): motion for motion in self._motions
        }

    def _sizes(self) -> Iterator[Size]:
        site = self._site
        step = gcd(*(len(piece.shape) for piece in self._pieces))
        longest = max(12, (8 if site.size[2] == 1 else 3) * site.reach)
        most = min(max(tuning.BLOCK_CELLS, 4 * max(site.stock.sizes)), len(site.cells) // 2)
        for size in product(*(range(1, min(side, longest, most) + 1) for side in site.size)):
            cells = prod(size) * site.grid.kinds
            if cells <= most and not cells % step:
                yield size

    @property
    def exhausted(self) -> bool:
        return not self._queue

    def one_turn(self) -> Steps[list[Block]]:
        """Give one box a turn. If that fills it, returns the block in each way that it can be turned."""
        _, size, spent = heappop(self._queue)
        if joined := self._joined(size):
            self._searches.pop(size, None)
            work = tuning.BLOCK_CELL_WORK * prod(size) * len(self._keep(size, joined))
        else:
            if size not in self._searches:
                self._searches[size] = Stepwise(self._search(size))
            work = self._searches[size].step()
            if self._searches[size].finished:
                if not (laid := self._searches.pop(size).result):
                    return []
                self._wanted.clear()
                return self._keep(size, [(self._free[one.piece], one.cells) for one in laid])
            work += self._requeue(size, spent + work)
        self.work += work
        yield work
        return []

    def _requeue(self, size: Size, spent: int) -> int:
        """Put a box back in the queue, further ahead if its block would let the whole region be cut up.

        Returns the work that this took.
        """
        weighing = spent > tuning.BLOCK_TRIAL and size not in self._wanted and self._site.is_box
        if weighing:
            self._wanted[size] = bool(
                Guillotine.of(self._site.size, [*self.blocks, *self._turned_sizes(size)])
            )
        share = tuning.USEFUL_BLOCK_SHARE if self._wanted.get(size) else 1
        heappush(self._queue, (_urgency(size, spent // share), size, spent))
        return weighing * tuning.GUILLOTINE_WORK * len(self.blocks)

    def _joined(self, size: Size) -> Pieces:
        """The box filled with two known blocks, if it can be."""
        grid = self._site.grid
        for axis, side in enumerate(size):
            for cut in range(1, side // 2 + 1):
                near, far = (self.blocks.get(resized(size, axis, length)) for length in (cut, side - cut))
                if near and far:
                    shift = resized((0,) * grid.dimension, axis, cut)
                    return near.pieces + [(n, grid.shifted(cells, shift)) for n, cells in far.pieces]
        return []

    def _search(self, size: Size) -> Steps[list[Placement] | None]:
        site, grid = self._site, self._site.grid
        box = Model(Region(grid, grid.public(grid.box(size[: grid.dimension]))), tuple(self._pieces))
        yield tuning.BLOCK_WORK + tuning.BLOCK_PLACEMENT_WORK * prod(size) * len(self._forms)
        return (yield from complete_search(box, site.budget, None, minor=True))

    def _keep(self, size: Size, pieces: Pieces) -> list[Block]:
        grid, kept = self._site.grid, []
        for turned, motion in self._turned_sizes(size).items():
            images = [(n, sorted(motion.apply(cells), key=grid.reading_key)) for n, cells in pieces]
            back = [-least for least in grid.origin([cell for _, cells in images for cell in cells])]
            moved: Pieces = [(n, grid.shifted(cells, back)) for n, cells in images]
            laid = [
                (self._forms[n, grid.normalised(cells)], solid(cells[0][: grid.dimension], 0))
                for n, cells in moved
            ]
            kept.append(Block(turned, moved, laid))
        self.blocks |= {block.size: block for block in kept}
        return kept


def _urgency(size: Size, spent: int) -> int:
    """The box with the least goes next: the small ones, and those that have had little work."""
    return (spent + tuning.BLOCK_TRIAL) * prod(size) ** 2
