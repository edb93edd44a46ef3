"""One search of an ``EdgeModel``, from its labels to its answer."""

from collections.abc import Iterator
from functools import cached_property

from dovetile.errors import InputError, Stopped, quoted
from dovetile.jigsaw.answers import EXHAUSTED, Assembly, EdgeResult, Reason, Shortage
from dovetile.jigsaw.by_label.boards import Setup
from dovetile.jigsaw.by_label.branches import Deepest
from dovetile.jigsaw.by_label.counting import EdgeJob, is_symmetry
from dovetile.jigsaw.by_label.finding import distinct, layouts_on, some_layouts
from dovetile.jigsaw.by_label.labels import Tabs, mates_of, numbered
from dovetile.jigsaw.by_label.planning import tuned
from dovetile.jigsaw.by_label.stock import ALL_TURNS, Labelling, Stock
from dovetile.jigsaw.layouts import Layout, Size, look_of, upright
from dovetile.jigsaw.model import EdgeModel
from dovetile.jigsaw.partial import reports
from dovetile.jigsaw.partial.best import BestDraft, until_stopped
from dovetile.jigsaw.sizes import factor_pairs, framed_size, places_in, spelt, with_article
from dovetile.search.budget import Budget
from dovetile.words import counted

_MOST_GAPS = 1_000  # on a board that is shown beside a reason


class Solver:
    def __init__(self, puzzle: EdgeModel, budget: Budget) -> None:
        self.puzzle = puzzle
        self.budget = budget
        self.flat = puzzle.frame == "flat"
        self.tabs = Tabs(puzzle.fit, self.flat)
        self.free = puzzle.turn and not puzzle.fixed  # whether an assembly may be turned as a whole

    @cached_property
    def stock(self) -> Stock:
        puzzle, budget = self.puzzle, self.budget
        labels, numbers = numbered(puzzle.pieces, budget)
        frame = 0 if self.flat else None if puzzle.frame == "none" else numbers.get(puzzle.frame, -1)
        if not self.flat and frame is not None and frame not in labels:
            raise InputError(
                f"no side has the frame's label {quoted(puzzle.frame)}; give flat, none or a label"
            )
        mates = mates_of(labels, numbers, puzzle.fit, self.flat, budget)
        firsts = {id(piece): 4 * n for n, piece in enumerate(puzzle.pieces if puzzle.fixed else ())}
        fixed = {place: firsts[id(laid.piece)] + -laid.turns % 4 for place, laid in puzzle.fixed.items()}
        return Stock(Labelling(labels, labels, mates, frame, self.flat, puzzle.turn, fixed), budget)

    def sizes(self) -> list[Size] | Reason:
        """The sizes that counting alone does not rule out."""
        given, pieces = self.puzzle.size, len(self.puzzle.pieces)
        if given and given[0] * given[1] != pieces:
            cells = counted(given[0] * given[1], "cell")
            return Reason(
                "area", f"{with_article(given)} board has {cells}, but there are {counted(pieces, 'piece')}"
            )
        sizes = [given] if given else self._ways_round(factor_pairs(pieces))
        if self.flat:
            flat_counts = self.stock.labelling.flat_counts(self.budget)
            if isinstance(size := framed_size(flat_counts), Reason):
                return size
            sizes = [each for each in sizes if sorted(each) == sorted(size)]
            if not self.puzzle.turn and not self.puzzle.fixed:
                sizes = [each for each in sizes if places_in(each) == flat_counts]
            if not sizes:
                how = "that is " + spelt(given) if given else "of unturned pieces"
                return Reason("flats", f"the flats fit no rectangle {how}, but would fit {spelt(size)}")
        sizes = [size for size in sizes if self.stock.slack(size) >= 0]
        if not sizes and self.stock.labelling.frame is None:
            lone = next(
                s for s, label in enumerate(self.stock.labelling.labels) if not self.stock.mated[label]
            )
            words = Shortage(lone).reason(self.puzzle.pieces).message
            return Reason("no_mate", f"{words}, and the border is too short for all such sides")
        if not sizes:
            return Reason(
                "flats", f"too few sides have the frame's label {quoted(self.puzzle.frame)} to line it"
            )
        if not (sizes := self._holding_fixed(sizes)):
            raise InputError("a fixed piece is off every board that the pieces could fill")
        shortage = self.stock.shortage(self.budget)
        return shortage.reason(self.puzzle.pieces) if shortage else sizes

    def _ways_round(self, sizes: list[Size]) -> list[Size]:
        return (
            sizes if self.free else list(dict.fromkeys(each for size in sizes for each in (size, size[::-1])))
        )

    def _holding_fixed(self, sizes: list[Size]) -> list[Size]:
        return [(w, h) for w, h in sizes if all(x < w and y < h for x, y in self.puzzle.fixed)]

    def solve(self, unique: bool) -> EdgeResult:
        found: list[Layout] = []
        record, budget = Deepest(), self.budget
        try:
            sizes = self.sizes()
            if not isinstance(sizes, Reason):
                layouts = some_layouts(self.stock, sizes, budget, record)
                distinct(layouts, found, 1 + bool(unique), self._alike, budget, self._idle_turns)
            assemblies = [self._assembly(layout, turn=self.free) for layout in found]
        except Stopped:
            return EdgeResult(
                "stopped", partial=reports.stopped(found, record, self.puzzle.pieces, self.tabs)
            )
        if not assemblies:
            return self._impossible(sizes if isinstance(sizes, Reason) else EXHAUSTED)
        if len(assemblies) > 1:
            return EdgeResult("ambiguous", assemblies[0], assemblies[1])
        return EdgeResult("solved", assemblies[0])

    def _idle_turns(self, size: Size) -> list[int]:
        """The turns of the whole that make no new assembly. As in a count, they keep the fixed pieces."""
        if not self.puzzle.fixed:
            return list(ALL_TURNS)
        turns = (turn for turn in ALL_TURNS if turn % 2 == 0 or size[0] == size[1])
        return [turn for turn in turns if is_symmetry(self.stock.labelling, size, turn, self.budget)]

    def _alike(self, slot: int, other: int) -> bool:
        looks = self.stock.labelling.looks
        return look_of(looks, slot) == look_of(looks, other)

    def _turns(self, layout: Layout) -> list[int]:
        """The turns of the whole that give it the size that was asked for."""
        size = self.puzzle.size
        return [turn for turn in ALL_TURNS if not size or size == layout.size[:: -1 if turn % 2 else 1]]

    def _assembly(self, layout: Layout, *, turn: bool) -> Assembly:
        stock = self.stock
        twins = self.free and (stock.more or stock.turns.count(0b1111) < len(stock.turns))
        turns = self._turns(layout) if turn else [0]
        layout = upright(layout, turns, self.budget, stock.labelling.looks if twins else None)
        return layout.assembly(self.puzzle.pieces, self.tabs, self.budget)

    def solutions(self) -> Iterator[Assembly]:
        sizes = self.sizes()
        for size in () if isinstance(sizes, Reason) else sizes:
            for layout in layouts_on(tuned(self.stock, [[Setup(size)]], self.budget), self.budget, Deepest()):
                yield self._assembly(layout, turn=False)

    def count_job(self) -> EdgeJob:
        sizes = self.sizes()
        if isinstance(sizes, Reason):
            return EdgeJob(self.stock.labelling, [], 1)
        if len(sizes) > 1:
            raise InputError(
                f"several sizes could work, so a count needs --size: {', '.join(map(spelt, sizes))}"
            )
        return EdgeJob.planned(self.stock, sizes[0], self.budget)

    def _impossible(self, reason: Reason) -> EdgeResult:
        puzzle = self.puzzle
        size = puzzle.size
        if size and size[0] * size[1] > _MOST_GAPS + 2 * len(puzzle.pieces):
            size = None  # nearly all of that board would be gaps
        drafts, whole = BestDraft(len(puzzle.pieces), size, turning=self.free), False
        with until_stopped(self.budget):
            drafts.from_labels(self.stock, self.budget)
            if self.free:
                drafts.turn(self._turns(drafts.best.layout) if size else ALL_TURNS, self.budget)
            whole = True
        partial = reports.diagnosis(drafts.best, puzzle.pieces, self.tabs, whole=whole)
        return EdgeResult("impossible", reason=reason, partial=partial)
