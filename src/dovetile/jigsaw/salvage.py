"""The best partial assembly of a box that has no whole one.

Islands settle it when mates are unique. Where sides look alike, the kernel searches the likely sizes with a
few cells allowed to stay empty. Both do a bounded amount of work, so a large puzzle gets a good answer, not
the best.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple

from dovetile.errors import Stopped
from dovetile.jigsaw.boards import Board, Plan
from dovetile.jigsaw.islands import Island, bridged, grow_islands
from dovetile.jigsaw.layouts import GAP, Layout, Size, upright
from dovetile.jigsaw.learning import table_of
from dovetile.jigsaw.sizes import Census, factor_pairs, near_sizes, size_pairs, unframed_sizes
from dovetile.jigsaw.stock import Stock
from dovetile.jigsaw.table import Table
from dovetile.search.budget import Budget

_SLICE = 500_000
_WORK = 3_000_000  # for one attempt with one number of gaps
_GRACE_SECONDS = 0.05
_MOST_SEARCHED = 100_000  # pieces
_MOST_SIZES = 6


class Draft(NamedTuple):
    """A partial assembly of so many pieces. ``second`` is another puzzle among its leftovers."""

    layout: Layout
    pieces: int
    second: Layout | None = None

    @property
    def gaps(self) -> int:
        return self.layout.slots.count(GAP)

    @property
    def leftovers(self) -> int:
        return self.pieces - len(self.layout.slots) + self.gaps

    @property
    def faults(self) -> float:
        """How much has to be wrong with the box, for this to be the truth about it."""
        if self.second is None:
            return self.gaps + self.leftovers
        return self.gaps + 1.5 + Draft(self.second, self.leftovers).faults


class Salvage:
    """Keeps the best of the drafts that it is offered."""

    def __init__(self, pieces: int, size: Size | None = None, *, turning: bool = True) -> None:
        width, height = size or (1, 1)
        self.best = Draft(Layout(width, [GAP] * (width * height)), pieces)
        self.settled = False  # whether further search can add nothing
        self._pieces = pieces
        self._size = size
        self._allowed = size and (size, size[::-1] if turning else size)

    def offer(self, layout: Layout, second: Layout | None = None) -> None:
        if self._allowed and layout.size not in self._allowed:
            return
        draft = Draft(layout, self._pieces, second)
        if draft.faults < self.best.faults or self.best.leftovers == self._pieces:
            self.best = draft

    def from_islands(self, table: Table, *, framed: bool, until: float) -> None:
        islands: list[Island] = []
        try:
            grow_islands(table, islands, until)
        finally:
            islands.sort(key=lambda island: -len(island.laid))
            if islands:
                self._offer_islands(islands, framed)
        if framed and (joined := bridged(islands, table.box.budget)):
            self.offer(joined)
        best = self.best
        whole = best.leftovers == 0 or (best.gaps == 0 and (best.second is None or best.faults < 2))
        self.settled = whole and table.work < until and not any(island.guessed for island in islands)

    def _offer_islands(self, islands: Sequence[Island], framed: bool) -> None:
        layout, second = islands[0].layout(framed), None
        if len(islands) > 1:
            other, pieces = islands[1].layout(framed), len(islands[1].laid)
            is_puzzle = pieces >= 4 or (framed and pieces == len(other.slots) > 1)
            # Unless one of the two has its whole frame, they may be parts of one puzzle.
            apart = islands[0].closed or islands[1].closed or not framed
            if is_puzzle and apart and self._pieces - len(islands[0].laid) > layout.slots.count(GAP):
                second = other
        self.offer(layout, second)

    def from_labels(self, stock: Stock, budget: Budget) -> None:
        labelling = stock.labelling
        if not labelling.fixed and (labelling.flat or labelling.frame is None):
            table = table_of(labelling, budget)
            self.from_islands(table, framed=labelling.flat, until=200_000 + 20 * len(labelling.labels))
        if self.settled:
            return
        if self._size:
            self.from_search(stock, self._size, budget)
        elif labelling.flat:
            self.from_flats(stock, labelling.census(budget), budget)
        else:
            self._from_sizes(
                stock, unframed_sizes(self._pieces, lambda size: stock.slack(size) >= -4), budget
            )

    def from_flats(self, stock: Stock, census: Census, budget: Budget) -> None:
        """Search the sizes that the flat sides point to."""
        if self._pieces > _MOST_SEARCHED:
            return
        for sizes in islice(size_pairs(census), _MOST_SIZES):
            if self.best.faults > 1.5 and stock.labelling.turning and not stock.fixed:
                self.from_pair(stock, sizes, budget)
        self._from_sizes(
            stock, list(near_sizes(census)) or factor_pairs(self._pieces)[: bool(stock.fixed)], budget
        )

    def _from_sizes(self, stock: Stock, sizes: Sequence[Size], budget: Budget) -> None:
        for size in sizes[:_MOST_SIZES]:
            for each in (
                [size] if stock.labelling.turning and not stock.fixed else dict.fromkeys((size, size[::-1]))
            ):
                self.from_search(stock, each, budget)

    def turn(self, turns: Sequence[int], budget: Budget) -> None:
        """Turn the best draft the way up that most of its pieces came."""
        self.best = self.best._replace(layout=upright(self.best.layout, turns, budget))

    def from_search(self, stock: Stock, size: Size, budget: Budget) -> None:
        """Try the fewest gaps that the number of pieces allows, then ever more, then ever fewer again."""
        cells = size[0] * size[1]
        least = max(0, cells - self._pieces)
        if abs(cells - self._pieces) >= self.best.faults and self.best.leftovers < self._pieces:
            return
        if cells > _MOST_SEARCHED or any(x >= size[0] or y >= size[1] for x, y in stock.fixed):
            return
        board = Board(stock, Plan(size), budget, gaps=True)
        failed, extra = least - 1, 0
        while not (layout := _attempt(board, (), least + extra, _WORK * (1 if extra else 10), budget)):
            if least + extra >= cells:
                return
            failed, extra = least + extra, max(1, 2 * extra)
        while layout:
            self.offer(layout)
            gaps = layout.slots.count(GAP)
            fewer = gaps - max(1, (gaps - failed) // 4)
            layout = _attempt(board, (), fewer, _WORK, budget) if fewer > failed else None

    def from_pair(self, stock: Stock, sizes: tuple[Size, Size], budget: Budget) -> None:
        """Try for two whole puzzles of these sizes."""
        for size, other in (sizes, sizes[::-1]):
            if first := _attempt(Board(stock, Plan(size), budget, gaps=True), (), 0, _WORK, budget):
                rest = Board(stock.without(first.slots), Plan(other), budget, gaps=True)
                if second := _attempt(rest, (), 0, _WORK, budget):
                    self.offer(*((first, second) if size is sizes[0] else (second, first)))
                    return


def _attempt(board: Board, prefix: Sequence[int], gaps: int, work: int, budget: Budget) -> Layout | None:
    search = board.search(prefix, gaps)
    for _ in range(0, work + 100 * len(board.order), _SLICE):
        budget.check()
        if search.advance(_SLICE, True):
            return board.layout(search.moves(), budget)
        if search.finished:
            break
    return None


def topped_up(board: Board, moves: Sequence[int]) -> Layout:
    """The layout of a stopped search, with what else can be fitted in a moment."""
    best, grace = board.layout(moves, Budget()), Budget(_GRACE_SECONDS)
    with suppress(Stopped):
        loose = Board(board.stock, Plan(board.plan.size, board.plan.order), grace, gaps=True)
        while GAP in best.slots and (
            layout := _attempt(loose, moves, best.slots.count(GAP) - 1, _WORK, grace)
        ):
            best = layout
    return best


@contextmanager
def until_stopped(budget: Budget) -> Iterator[None]:
    """Leave the block quietly when time is up. A ``Stopped`` from the caller's own code goes on."""
    try:
        yield
    except Stopped:
        if budget.seconds_left() > 0:
            raise
