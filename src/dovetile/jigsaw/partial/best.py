"""The best partial assembly of a box that has no whole one.

Islands settle it when mates are unique. Where sides look alike, the kernel searches the likely sizes with a
few cells allowed to stay empty. Both do a bounded amount of work, so a large puzzle gets a good answer, not
the best.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple

from dovetile import tuning
from dovetile.errors import Stopped
from dovetile.jigsaw.by_label.boards import Board, Setup
from dovetile.jigsaw.by_label.stock import Stock
from dovetile.jigsaw.by_match.learning import matcher_of
from dovetile.jigsaw.by_match.matcher import Matcher
from dovetile.jigsaw.layouts import GAP, Layout, Size, upright
from dovetile.jigsaw.partial.islands import Island, bridged, grow_islands
from dovetile.jigsaw.sizes import FlatCounts, factor_pairs, near_sizes, size_pairs, unframed_sizes
from dovetile.search.budget import Budget

_SLICE = 500_000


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
        """How many pieces would have to be missing or stray for this draft to explain the box."""
        if self.second is None:
            return self.gaps + self.leftovers
        return self.gaps + 1.5 + Draft(self.second, self.leftovers).faults


class BestDraft:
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

    def from_islands(self, matcher: Matcher, *, framed: bool, until: float) -> None:
        islands: list[Island] = []
        try:
            grow_islands(matcher, islands, until)
        finally:
            islands.sort(key=lambda island: -len(island.laid))
            if islands:
                self._offer_islands(islands, framed)
        if framed and (joined := bridged(islands, matcher.index.budget)):
            self.offer(joined)
        best = self.best
        whole = best.leftovers == 0 or (best.gaps == 0 and (best.second is None or best.faults < 2))
        self.settled = whole and matcher.work < until and not any(island.guessed for island in islands)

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
            matcher = matcher_of(labelling, budget)
            self.from_islands(matcher, framed=labelling.flat, until=200_000 + 20 * len(labelling.labels))
        if self.settled:
            return
        if self._size:
            self.from_search(stock, self._size, budget)
        elif labelling.flat:
            self.from_flats(stock, labelling.flat_counts(budget), budget)
        else:
            self._from_sizes(
                stock, unframed_sizes(self._pieces, lambda size: stock.slack(size) >= -4), budget
            )

    def from_flats(self, stock: Stock, flat_counts: FlatCounts, budget: Budget) -> None:
        """Search the sizes that the flat sides point to."""
        if self._pieces > tuning.PARTIAL_PIECES:
            return
        for sizes in islice(size_pairs(flat_counts), tuning.PARTIAL_SIZES):
            if self.best.faults > 1.5 and stock.labelling.turning and not stock.fixed:
                self.from_pair(stock, sizes, budget)
        self._from_sizes(
            stock, list(near_sizes(flat_counts)) or factor_pairs(self._pieces)[: bool(stock.fixed)], budget
        )

    def _from_sizes(self, stock: Stock, sizes: Sequence[Size], budget: Budget) -> None:
        for size in sizes[: tuning.PARTIAL_SIZES]:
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
        if cells > tuning.PARTIAL_PIECES or any(x >= size[0] or y >= size[1] for x, y in stock.fixed):
            return
        board = Board(stock, Setup(size), budget, gaps=True)
        failed, extra = least - 1, 0
        while not (
            layout := _attempt(board, (), least + extra, tuning.PARTIAL_NODES * (1 if extra else 10), budget)
        ):
            if least + extra >= cells:
                return
            failed, extra = least + extra, max(1, 2 * extra)
        while layout:
            self.offer(layout)
            gaps = layout.slots.count(GAP)
            fewer = gaps - max(1, (gaps - failed) // 4)
            layout = _attempt(board, (), fewer, tuning.PARTIAL_NODES, budget) if fewer > failed else None

    def from_pair(self, stock: Stock, sizes: tuple[Size, Size], budget: Budget) -> None:
        """Try for two whole puzzles of these sizes."""
        for size, other in (sizes, sizes[::-1]):
            if first := _attempt(
                Board(stock, Setup(size), budget, gaps=True), (), 0, tuning.PARTIAL_NODES, budget
            ):
                rest = Board(stock.without(first.slots), Setup(other), budget, gaps=True)
                if second := _attempt(rest, (), 0, tuning.PARTIAL_NODES, budget):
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
    best, grace = board.layout(moves, Budget()), Budget(tuning.TOP_UP_SECONDS)
    with suppress(Stopped):
        loose = Board(board.stock, Setup(board.setup.size, board.setup.order), grace, gaps=True)
        while GAP in best.slots and (
            layout := _attempt(loose, moves, best.slots.count(GAP) - 1, tuning.PARTIAL_NODES, grace)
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
