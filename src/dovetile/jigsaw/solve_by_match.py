"""``solve_jigsaw``: pieces whose sides only the caller's ``match`` can judge."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf
from typing import NoReturn

from dovetile import tuning
from dovetile.errors import InputError, Stopped, quoted
from dovetile.jigsaw.answers import (
    EXHAUSTED,
    NO_FLATS,
    AmbiguousJigsaw,
    Assembly,
    ImpossibleJigsaw,
    Kind,
    PartialAssembly,
    Reason,
    Shortage,
    StoppedJigsaw,
)
from dovetile.jigsaw.by_label.branches import Deepest
from dovetile.jigsaw.by_label.finding import distinct, some_layouts
from dovetile.jigsaw.by_label.stock import ALL_TURNS, Stock
from dovetile.jigsaw.by_match.backtracking import Backtracking, shell_layout
from dovetile.jigsaw.by_match.index import NO_GROUP, Key, SideIndex
from dovetile.jigsaw.by_match.learning import learnt, pairs_to_ask
from dovetile.jigsaw.by_match.matcher import Match, Matcher
from dovetile.jigsaw.layouts import GAP, STEPS, Layout, Size, same_assembly, side_of, upright
from dovetile.jigsaw.partial import reports
from dovetile.jigsaw.partial.best import BestDraft, until_stopped
from dovetile.jigsaw.pieces import OrientedPiece, Sided, check_pieces, listed
from dovetile.jigsaw.sizes import framed_size
from dovetile.search.budget import Budget, OnProgress, paced


def solve_jigsaw(
    pieces: Iterable[Sided],
    match: Match,
    *,
    kind: Kind | None = None,
    key: Key | None = None,
    unique: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
) -> list[list[OrientedPiece]]:
    """The rows of the rectangle that some loose pieces make. Its size need not be known.

    The cost is quadratic in the number of pieces, or linear with a key that only two sides share. Your
    functions run in your own thread. Raises ``ImpossibleJigsaw``, ``AmbiguousJigsaw`` or ``Stopped``.

    Args:
        pieces: Objects with four ``sides``, such as ``JigsawPiece``, in any order and turned in any way.
        match: Says whether two sides fit, with a yes or no and not a score. It must be symmetric.
        kind: Says whether a side is "flat", a "tab" or a "blank".
        key: Gives a side a hashable value that its mate shares.
        unique: Whether to prove that the assembly is the only one.
        timeout: The most seconds to spend. By default there is no limit.
        threads: How many to use. By default, one for each core.
        progress: Called about ten times a second with how far the search has come.

    >>> left = dt.JigsawPiece("L", [dt.FLAT, 1, dt.FLAT, dt.FLAT])
    >>> right = dt.JigsawPiece("R", [dt.FLAT, dt.FLAT, dt.FLAT, -1])
    >>> [[laid.piece.name for laid in row] for row in dt.solve_jigsaw([right, left], lambda a, b: a == -b)]
    [['L', 'R']]
    """
    budget = Budget(timeout, threads, progress)
    for name, function in (("match", match), ("kind", kind), ("key", key)):
        if not callable(function) and (function is not None or name == "match"):
            raise InputError(f"{name} must be a function, not {quoted(function)}")
    assembler = _Assembler(listed(pieces), kind, budget)
    try:
        return assembler.assemble(match, key, unique)
    except Stopped as error:
        if budget.seconds_left() > 0:  # the caller's own
            raise
        raise StoppedJigsaw(str(error), assembler.so_far()) from None


class _Assembler:
    def __init__(self, pieces: tuple[Sided, ...], kind: Kind | None, budget: Budget) -> None:
        self.pieces = pieces
        self.kind = kind
        self.budget = budget
        self.found: list[Layout] = []
        self.scan: Backtracking | None = None
        self.stock: Stock | None = None  # once the sides have been learnt as labels
        self.record = Deepest()

    def assemble(self, match: Match, key: Key | None, unique: bool) -> Assembly:
        check_pieces(paced(self.pieces, self.budget))
        index = SideIndex(self.pieces, self.kind, key, self.budget)
        matcher = Matcher(index, match)
        size = framed_size(index.flat_counts)
        if isinstance(size, Reason):
            self.fail(matcher, size if any(index.flat_counts) else NO_FLATS)
        if reason := index.shortage() or self.search(matcher, size, 2 if unique else 1):
            self.fail(matcher, reason)
        twins = index.looks if index.twins else None
        layouts = [upright(layout, ALL_TURNS, self.budget, twins) for layout in self.found]
        first, *others = [layout.assembly(self.pieces, self.kind, self.budget) for layout in layouts]
        if others:
            raise AmbiguousJigsaw(first, others[0])
        return first

    def search(self, matcher: Matcher, size: Size, wanted: int) -> Reason | Shortage | None:
        """Backtracking, until that has cost more than it would to learn every answer and let the kernel
        search.
        """
        index, found = matcher.index, self.found
        self.scan = scan = Backtracking(matcher, size)
        until = tuning.MATCH_PATIENCE + 2 * pairs_to_ask(index) if index.crowded else inf
        while len(found) < wanted and not scan.finished:
            if layout := scan.next(until):
                if not (found and same_assembly(layout, found[0], index.laid_alike, self.budget)):
                    found.append(layout)
            elif not scan.finished and (labelling := learnt(matcher)):
                self.stock = stock = Stock(labelling, self.budget)
                if shortage := stock.shortage(self.budget):
                    return shortage
                layouts = some_layouts(stock, [size], self.budget, self.record)
                distinct(layouts, found, wanted, index.laid_alike, self.budget)
                break
            else:
                until = inf
        return None if found else EXHAUSTED

    def fail(self, matcher: Matcher, cause: Reason | Shortage) -> NoReturn:
        index, budget = matcher.index, self.budget
        reason = _confirmed(matcher, cause) if isinstance(cause, Shortage) else cause
        drafts, whole = BestDraft(len(self.pieces)), False
        with until_stopped(budget):
            if self.scan:
                self.scan.clear()
            pairs = pairs_to_ask(index)
            drafts.from_islands(matcher, framed=True, until=matcher.work + 4 * pairs + 100 * len(index.sides))
            affordable = tuning.DIAGNOSIS_PAIRS + 4 * matcher.work
            if reason.kind == "exhausted" and tuning.DIAGNOSIS_PAIRS < pairs <= affordable:
                reason = _without_mate(matcher, drafts.best.layout) or reason
                if reason.kind == "no_mate":  # the cause is known, so a better draft is not worth a long wait
                    affordable = tuning.DIAGNOSIS_PAIRS
            if not drafts.settled and not self.stock and pairs <= affordable:
                labelling = learnt(matcher)
                self.stock = Stock(labelling, budget) if labelling else None
            if not drafts.settled and self.stock:
                drafts.from_flats(self.stock, index.flat_counts, budget)
            drafts.turn(ALL_TURNS, budget)
            whole = True
            if reason.kind in ("exhausted", "unbalanced"):
                reason = _without_mate(matcher, drafts.best.layout) or reason
                unjoined = list(
                    islice(_unjoined(drafts.best.layout, len(self.pieces), budget), tuning.SUSPECTS)
                )
                for slot in unjoined if reason.kind != "no_mate" else ():
                    if index.groups[slot] != NO_GROUP:
                        matcher.check_index(slot, unjoined)
        raise ImpossibleJigsaw(reason, reports.diagnosis(drafts.best, self.pieces, self.kind, whole=whole))

    def so_far(self) -> PartialAssembly:
        if self.found or self.record.best or not self.scan:
            return reports.stopped(self.found, self.record, self.pieces, self.kind)
        size, path = self.scan.deepest()
        return reports.unfinished(len(path), lambda: shell_layout(size, path), self.pieces, self.kind)


def _confirmed(matcher: Matcher, shortage: Shortage) -> Reason:
    """Only ``match`` can say that a side has no mate: ``key`` or ``kind`` may have hidden one."""
    matcher.check_index(shortage.slot, range(len(matcher.index.sides)))
    return shortage.reason(matcher.index.pieces)


def _without_mate(matcher: Matcher, layout: Layout) -> Reason | None:
    """A side that matches no other. It can only be one that the partial assembly leaves unjoined."""
    index, tried = matcher.index, {NO_GROUP}
    for slot in _unjoined(layout, len(index.pieces), index.budget):
        if index.looks[slot] not in tried and not matcher.mates(slot):
            return _confirmed(matcher, Shortage(slot))
        tried.add(index.looks[slot])
    return None


def _unjoined(layout: Layout, pieces: int, budget: Budget) -> Iterator[int]:
    laid = {slot >> 2 for slot in paced(layout.slots, budget)}
    for piece in paced(range(pieces), budget):
        if piece not in laid:
            yield from range(4 * piece, 4 * piece + 4)
    width, height = layout.size
    for cell in paced(range(len(layout.slots)), budget):
        if layout.slots[cell] == GAP:
            for side, (dx, dy) in enumerate(STEPS):
                x, y = cell % width + dx, cell // width + dy
                if 0 <= x < width and 0 <= y < height and layout.slots[y * width + x] != GAP:
                    yield side_of(layout.slots[y * width + x], side + 2)
