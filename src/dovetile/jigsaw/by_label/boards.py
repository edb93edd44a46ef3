"""A stock and a size, made ready for the kernel."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from dovetile._kernel import edges
from dovetile.jigsaw.by_label.stock import Stock
from dovetile.jigsaw.layouts import GAP, Layout, Size, pattern_of, side_of
from dovetile.jigsaw.orders import ORDERS
from dovetile.search.budget import Budget, paced

_NEVER = _BORDER = -1
_PREPARING = 100_000


class Setup(NamedTuple):
    """Which layouts a board has, and the order in which its cells are filled."""

    size: Size
    order: str = "shells"
    corner: int | None = None  # the move that the top left cell must take
    steady: int | None = None  # a type that takes only the turns that the board's own turns cannot undo
    symmetry: int = 0  # 1 or 2: only the layouts that so many quarter turns leave as they are
    skeleton: str | None = None  # only the layouts with the frame's label on these sides


def turned_place(place: tuple[int, int], size: Size, turns: int) -> tuple[int, int]:
    """Where a column and row go when the board is turned clockwise."""
    (x, y), (width, height) = place, size
    for _ in range(turns):
        x, y, width, height = height - 1 - y, x, height, width
    return x, y


class Board:
    def __init__(
        self, stock: Stock, setup: Setup, budget: Budget, *, gaps: bool = False, ranking: Sequence[int] = ()
    ) -> None:
        """``ranking`` lists the types in the order in which they are tried, if that is not their own."""
        self.stock = stock
        self.setup = setup
        width, height = setup.size
        self.slack = width * height if gaps else stock.slack(setup.size)
        self._copies, self._turns = stock.copies[:], stock.turns[:]
        self._options = {y * width + x: [4 * number] for (x, y), number in stock.fixed.items()}
        self._glue = _glue(setup.size, budget)
        self.order = array("i", self._options)
        rest = paced(array("i", ORDERS[setup.order](setup.size)), budget)
        self.order.extend(cell for cell in rest if cell not in self._options)
        if setup.corner is not None:
            self._options[0] = [setup.corner]
        if setup.steady is not None:
            self._turns[setup.steady] = 0b01 if width == height else 0b11
        if setup.skeleton:
            self._follow(setup.skeleton)
        if setup.symmetry:
            self._fold(setup.symmetry)
        inside, outside = self._costs(gaps, budget)
        self.kernel = edges.Board(
            sides=bytes(stock.sides),
            copies=bytes(self._copies),
            turns=bytes(self._turns),
            mate_starts=bytes(stock.mate_starts),
            mates=bytes(stock.mates),
            inside=bytes(inside),
            outside=bytes(outside),
            glue=bytes(self._glue),
            order=bytes(self.order),
            options=self._options,
            gaps=gaps,
            ranking=bytes(array("i", ranking)),
        )
        while not self.kernel.prepare(_PREPARING):
            budget.check()

    def _costs(self, gaps: bool, budget: Budget) -> tuple[array[int], array[int]]:
        """For each label, what it takes from ``Stock.slack`` to face inward, and to face the border."""
        labelling, mated = self.stock.labelling, self.stock.mated
        free = array("i", [0]) * len(mated)
        inside = free[:] if gaps else array("i", (each - 1 for each in paced(mated, budget)))
        if labelling.frame is None:
            return inside, free if gaps else mated
        outside = array("i", [_NEVER]) * len(mated)
        outside[labelling.frame] = 0
        if labelling.flat:
            inside[labelling.frame] = _NEVER
        elif mated[labelling.frame] and not gaps:
            inside[labelling.frame] = 1
        return inside, outside

    def _moves(self) -> list[int]:
        return [move for move in range(4 * self.stock.loose) if self._turns[move >> 2] >> (move & 3) & 1]

    def _follow(self, skeleton: str) -> None:
        """Allow each cell only the moves that show the frame's label on the sides that its digit gives."""
        stock = self.stock
        moves: list[list[int]] = [[] for _ in range(16)]
        for move in self._moves():
            moves[pattern_of(stock.shown(move), stock.labelling.frame)].append(move)
        for cell, digit in enumerate(skeleton):
            suited = moves[int(digit, 16)]
            if cell == 0 and self.setup.corner is not None:
                self._options[0] = [move for move in suited if move == self.setup.corner]
            self._options.setdefault(cell, suited)

    def _fold(self, turns: int) -> None:
        """Shrink the board to one cell of each orbit of the turn, which settles what lies in the others.

        A side that touched a cell that is gone now touches the matching side of the cell kept for it.
        """
        size, glue, share = self.setup.size, self._glue, 4 // turns
        homes: dict[int, tuple[int, int]] = {}  # each cell's kept one, and the turn from that to it
        for cell in self.order:
            for turn in range(0, 4, turns):
                x, y = turned_place(divmod(cell, size[0])[::-1], size, turn)
                homes.setdefault(y * size[0] + x, (cell, turn))
        self.order = array("i", (cell for cell in self.order if homes[cell][0] == cell))
        loose = range(self.stock.loose)
        moves = self._moves()
        odd = [number for number in loose if self._copies[number] % share]
        for number in loose:
            self._copies[number] //= share
        for cell in self.order:
            for slot in range(4 * cell, 4 * cell + 4):
                if glue[slot] != _BORDER:
                    home, turn = homes[glue[slot] >> 2]
                    glue[slot] = side_of(4 * home + (glue[slot] & 3), -turn)
            own = [
                (side, glue[4 * cell + side] & 3) for side in range(4) if glue[4 * cell + side] >> 2 == cell
            ]
            if own:
                self._options[cell] = [m for m in self._options.get(cell, moves) if self._joins(m, own)]
        centre = len(homes) // 2
        if len(homes) % 2 and centre not in self._options:
            self._options[centre] = self._centre(odd, turns)

    def _joins(self, move: int, pairs: Sequence[tuple[int, int]]) -> bool:
        shown, mates = self.stock.shown(move), self.stock.labelling.mates
        return all(shown[other] in mates[shown[side]] for side, other in pairs)

    def _centre(self, odd: Sequence[int], turns: int) -> list[int]:
        """The moves of the piece that the orbits leave over, if it is symmetric enough for the centre."""
        if len(odd) != 1 or self.stock.turns[odd[0]] >> turns:
            return []
        self._copies[odd[0]] += 1
        return [4 * odd[0] + north for north in range(4) if self.stock.turns[odd[0]] >> north & 1]

    @cached_property
    def packed(self) -> edges.Packed:
        return edges.Packed(self.kernel)

    def widths(self, descents: int, budget: Budget) -> list[float]:
        """Roughly how many partial layouts there are of each length."""
        search, total = self.search(), [0.0] * (len(self.order) + 1)
        each = max(1, min(descents, 1000, 10**6 // len(self.order) ** 2))
        rounds = -(-descents // each)
        for seed in range(rounds):
            budget.check()
            total = [old + new / rounds for old, new in zip(total, search.probe(seed, each), strict=True)]
        return total

    def search(self, prefix: Sequence[int] = (), slack: int | None = None) -> edges.Search:
        return edges.Search(self.kernel, self.slack if slack is None else slack, prefix)

    def layout(self, moves: Sequence[int], budget: Budget) -> Layout:
        """The pieces that a search's moves stand for. Cells that it has not reached are gaps."""
        stock, (width, height) = self.stock, self.setup.size
        slots = array("i", [GAP]) * (width * height)
        dealt = array("i", [0]) * len(stock.slots)
        for cell, move in zip(self.order, paced(moves, budget), strict=False):
            if (number := move >> 2) < len(dealt):
                copy = stock.more[number][dealt[number] - 1] if dealt[number] else stock.slots[number]
                slots[cell] = side_of(copy, move & 3)
                dealt[number] += 1
        return Layout(width, slots)


def _glue(size: Size, budget: Budget) -> array[int]:
    """For each side of each cell, the side that it touches."""
    width, height = size
    end = 4 * width * height
    glue = array("i", [_BORDER]) * end
    for side, across in enumerate((2 - 4 * width, 7, 4 * width, -3)):
        budget.check()
        glue[side::4] = array("i", range(across, end + across, 4))
    glue[0 : 4 * width : 4] = glue[end - 4 * width + 2 :: 4] = array("i", [_BORDER]) * width
    glue[3 :: 4 * width] = glue[4 * width - 3 :: 4 * width] = array("i", [_BORDER]) * height
    return glue
