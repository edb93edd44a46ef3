"""Counting the layouts of a labelled puzzle, as a job.

Where one piece is unlike all others and unlike itself turned, no turn of the board leaves a layout as it is.
Then only one layout of each set is searched. Otherwise Burnside's lemma gives the number of sets, from the
layouts that each turn does leave as they are.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from dovetile._kernel import edges
from dovetile.errors import InputError
from dovetile.jigsaw.answers import EdgeCount
from dovetile.jigsaw.by_label.boards import Board, Setup, turned_place
from dovetile.jigsaw.by_label.branches import Branch
from dovetile.jigsaw.by_label.planning import one_of_each, tuned, turns_of
from dovetile.jigsaw.by_label.stock import Labelling, Stock
from dovetile.jigsaw.layouts import Size, look_of, turned_look
from dovetile.search.budget import Budget, paced
from dovetile.search.tasks import Job, Json, Part, Tally

_FORMAT = 1
_TALLIES = ("layouts", "quarter_turn", "half_turn")  # by a setup's symmetry


class _Counter(Branch[Tally], Part):
    def __init__(self, board: Board, number: int, handover: int | None, prefix: Sequence[int] = ()) -> None:
        super().__init__(board, prefix, 0.001 if board.setup.symmetry else 1.0)
        self._number = number
        self._handover = handover
        self._name = _TALLIES[board.setup.symmetry]

    def begin(self) -> edges.Search:
        search = super().begin()
        if self._handover is not None:
            search.use_batches(self.board.packed, max(self._handover, len(self.prefix) + 2))
        return search

    def advance(self, work: int) -> Sequence[Tally]:
        found = self.search_on(work, halt=False)
        return [Counter({self._name: found})] if found else ()

    def describe(self) -> Json:
        return {"board": self._number, "moves": list(self.prefix)}

    def probe(self, seed: int, effort: int = 1) -> tuple[float, dict[str, float]]:
        descents = effort * max(1, 10**5 // len(self.board.order) ** 2)
        widths = self.board.search(self.prefix).probe(seed % 2**64, descents)
        return sum(widths) - 1, {self._name: widths[-1]}


def _handover(board: Board) -> int | None:
    """The step from which to count in batches. They cannot be split, so earlier steps must offer parts."""
    if board.setup.skeleton or not board.packed.usable:
        return None
    widths = board.widths(300, Budget())
    enough = min(max(1e4, sum(widths) / 1e4), max(widths) / 100)
    return next(step for step, width in enumerate(widths) if width >= enough)


class EdgeJob(Job[EdgeCount]):
    """The count of a puzzle's layouts on one board. With no boards, it is 0."""

    def __init__(self, labelling: Labelling, boards: Sequence[Board], group: int) -> None:
        self._labelling = labelling
        self._boards = boards
        self._handovers = [_handover(board) for board in boards]
        self._group = group  # how many turns are symmetries of the puzzle

    @classmethod
    def planned(cls, stock: Stock, size: Size, budget: Budget) -> Self:
        labelling = stock.labelling
        if ways := one_of_each(stock, size, budget, exactly=True):
            return cls(labelling, tuned(stock, ways, budget, counting=True), len(turns_of(size)))
        turns = [turn for turn in turns_of(size) if is_symmetry(labelling, size, turn, budget)]
        boards = tuned(stock, [[Setup(size)]], budget, counting=True)
        for turn in (1, 2):
            if turn in turns:
                folded = _folded_stock(stock, turn, budget)
                # Each orbit of cells takes copies of one type, and only a centre cell takes a single piece.
                centre = size[0] * size[1] % 2 and (size[0] // 2, size[1] // 2) not in labelling.fixed
                if sum(copies % (4 // turn) for copies in folded.copies[: folded.loose]) == centre:
                    boards += tuned(folded, [[Setup(size, symmetry=turn)]], budget, counting=True)
        return cls(labelling, boards, len(turns))

    def describe(self) -> Json:
        labelling = self._labelling
        return {
            "format": _FORMAT,
            "labels": list(labelling.labels),
            "mates": [list(mates) for mates in labelling.mates],
            "frame": labelling.frame,
            "flat": labelling.flat,
            "turning": labelling.turning,
            "fixed": [[*place, slot] for place, slot in labelling.fixed.items()],
            "group": self._group,
            "boards": [{**board.setup._asdict(), "size": list(board.setup.size)} for board in self._boards],
        }

    @classmethod
    def restore(cls, description: Json) -> Self:
        if description["format"] != _FORMAT:
            raise InputError("this count was written by a later version of Dovetile")
        labels, budget = description["labels"], Budget()
        fixed = {(x, y): slot for x, y, slot in description["fixed"]}
        mates, frame, flat, turning = (description[key] for key in ("mates", "frame", "flat", "turning"))
        stock = Stock(Labelling(labels, labels, mates, frame, flat, turning, fixed), budget)
        setups = [Setup(**{**setup, "size": tuple(setup["size"])}) for setup in description["boards"]]
        boards = [Board(_folded_stock(stock, setup.symmetry, budget), setup, budget) for setup in setups]
        return cls(stock.labelling, boards, description["group"])

    def parts(self) -> Sequence[Part]:
        return [self.part({"board": number, "moves": ()}) for number in range(len(self._boards))]

    def part(self, description: Json) -> Part:
        number = description["board"]
        return _Counter(self._boards[number], number, self._handovers[number], description["moves"])

    def result(self, tally: Tally) -> EdgeCount:
        layouts, quarter, half = (tally[name] for name in _TALLIES)
        if any(board.setup.corner is not None or board.setup.steady is not None for board in self._boards):
            return EdgeCount("solved", layouts * self._group, layouts)
        return EdgeCount("solved", layouts, (layouts + 2 * quarter + half) // self._group)


def _folded_stock(stock: Stock, turn: int, budget: Budget) -> Stock:
    """Pieces that may not turn are still copies of each other, in a layout that turns onto itself."""
    if stock.labelling.turning or not turn:
        return stock
    return Stock(stock.labelling, budget, range(0, 4, turn))


def is_symmetry(labelling: Labelling, size: Size, turn: int, budget: Budget) -> bool:
    """Whether the turn carries the fixed pieces, and any that may not turn, onto their like."""
    fixed = {place: look_of(labelling.looks, slot) for place, slot in labelling.fixed.items()}
    if fixed != {turned_place(place, size, turn): turned_look(look, turn) for place, look in fixed.items()}:
        return False
    if labelling.turning:
        return True
    given = Counter(
        look_of(labelling.looks, first) for first in paced(range(0, len(labelling.looks), 4), budget)
    )
    given -= Counter(look_of(labelling.looks, slot & ~3) for slot in labelling.fixed.values())
    return all(given[turned_look(look, turn)] == copies for look, copies in given.items())
