"""``solve_jigsaw``: pieces whose sides only the caller's ``match`` can judge."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf
from typing import NoReturn

from dovetile.errors import InputError, Stopped
from dovetile.jigsaw import reports
from dovetile.jigsaw.answers import (
    EXHAUSTED,
    AmbiguousJigsaw,
    Assembly,
    ImpossibleJigsaw,
    Kind,
    PartialAssembly,
    Reason,
    StoppedJigsaw,
)
from dovetile.jigsaw.box import NO_GROUP, Box, Key, Shortage
from dovetile.jigsaw.finding import distinct, some_layouts
from dovetile.jigsaw.layouts import GAP, STEPS, Layout, Size, same_assembly, side_of, upright
from dovetile.jigsaw.learning import learnt, pairs_to_ask
from dovetile.jigsaw.pieces import JigsawPiece, OrientedPiece, check_pieces, listed
from dovetile.jigsaw.salvage import Salvage, until_stopped
from dovetile.jigsaw.scan import Scan, shell_layout
from dovetile.jigsaw.sizes import framed_size
from dovetile.jigsaw.stock import ALL_TURNS, Stock
from dovetile.jigsaw.table import Match, Table
from dovetile.jigsaw.walks import Record
from dovetile.search.budget import Budget, OnProgress, paced
from dovetile.words import quoted

_SUSPECTS = 400  # sides left unjoined, among which a pair that key or kind keeps apart is looked for
_PATIENCE = 5_000  # slots that the scan looks at before the kernel is considered at all


def solve_jigsaw(
    pieces: Iterable[JigsawPiece],
    match: Match,
    *,
    kind: Kind | None = None,
    key: Key | None = None,
    unique: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
) -> list[list[OrientedPiece]]:
    """The rows of the rectangle that the pieces make. Its size need not be known.

    ``match(a, b)`` says whether two sides fit, and must be symmetric. ``kind(side)`` is "flat", "tab" or
    "blank". ``key(side)`` is a hashable value that mates share. All three run in the caller's thread.
    The cost is quadratic in the number of pieces, or linear with a key that only two sides share.

    Raises ``ImpossibleJigsaw``, ``AmbiguousJigsaw`` (unless ``unique`` is false) or ``Stopped``.

    >>> left, right = JigsawPiece("L", [FLAT, 1, FLAT, FLAT]), JigsawPiece("R", [FLAT, FLAT, FLAT, -1])
    >>> [[laid.piece.name for laid in row] for row in solve_jigsaw([right, left], lambda a, b: a == -b)]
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
    def __init__(self, pieces: tuple[JigsawPiece, ...], kind: Kind | None, budget: Budget) -> None:
        self.pieces = pieces
        self.kind = kind
        self.budget = budget
        self.found: list[Layout] = []
        self.scan: Scan | None = None
        self.stock: Stock | None = None  # once the sides have been learnt as labels
        self.record = Record()

    def assemble(self, match: Match, key: Key | None, unique: bool) -> Assembly:
        check_pieces(paced(self.pieces, self.budget))
        box = Box(self.pieces, self.kind, key, self.budget)
        table = Table(box, match)
        size = framed_size(box.census)
        if isinstance(size, Reason):
            self.fail(table, size)
        if reason := box.shortage() or self.search(table, size, 2 if unique else 1):
            self.fail(table, reason)
        twins = box.looks if box.twins else None
        layouts = [upright(layout, ALL_TURNS, self.budget, twins) for layout in self.found]
        first, *others = [layout.assembly(self.pieces, self.kind, self.budget) for layout in layouts]
        if others:
            raise AmbiguousJigsaw(first, others[0])
        return first

    def search(self, table: Table, size: Size, wanted: int) -> Reason | Shortage | None:
        """Scan, until that has cost more than it would to learn every answer and let the kernel search."""
        box, found = table.box, self.found
        self.scan = scan = Scan(table, size)
        until = _PATIENCE + 2 * pairs_to_ask(box) if box.crowded else inf
        while len(found) < wanted and not scan.finished:
            if layout := scan.next(until):
                if not (found and same_assembly(layout, found[0], box.laid_alike, self.budget)):
                    found.append(layout)
            elif not scan.finished and (labelling := learnt(table)):
                self.stock = stock = Stock(labelling, self.budget)
                if shortage := stock.shortage(self.budget):
                    return shortage
                layouts = some_layouts(stock, [size], self.budget, self.record)
                distinct(layouts, found, wanted, box.laid_alike, self.budget)
                break
            else:
                until = inf
        return None if found else EXHAUSTED

    def fail(self, table: Table, cause: Reason | Shortage) -> NoReturn:
        box, budget = table.box, self.budget
        reason = _confirmed(table, cause) if isinstance(cause, Shortage) else cause
        salvage, whole = Salvage(len(self.pieces)), False
        with until_stopped(budget):
            if self.scan:
                self.scan.clear()
            pairs = pairs_to_ask(box)
            salvage.from_islands(table, framed=True, until=table.work + 4 * pairs + 100 * len(box.sides))
            if not salvage.settled and not self.stock and pairs <= 200_000 + 4 * table.work:
                labelling = learnt(table)
                self.stock = Stock(labelling, budget) if labelling else None
            if not salvage.settled and self.stock:
                salvage.from_flats(self.stock, box.census, budget)
            salvage.turn(ALL_TURNS, budget)
            whole = True
            if reason.kind in ("exhausted", "unbalanced"):
                reason = _without_mate(table, salvage.best.layout) or reason
                unjoined = list(islice(_unjoined(salvage.best.layout, len(self.pieces), budget), _SUSPECTS))
                for slot in unjoined if reason.kind != "no_mate" else ():
                    if box.groups[slot] != NO_GROUP:
                        table.check_index(slot, unjoined)
        raise ImpossibleJigsaw(reason, reports.diagnosis(salvage.best, self.pieces, self.kind, whole=whole))

    def so_far(self) -> PartialAssembly:
        if self.found or self.record.best or not self.scan:
            return reports.stopped(self.found, self.record, self.pieces, self.kind)
        size, path = self.scan.deepest()
        return reports.unfinished(len(path), lambda: shell_layout(size, path), self.pieces, self.kind)


def _confirmed(table: Table, shortage: Shortage) -> Reason:
    """Only ``match`` can say that a side has no mate: ``key`` or ``kind`` may have hidden one."""
    table.check_index(shortage.slot, range(len(table.box.sides)))
    return shortage.reason(table.box.pieces)


def _without_mate(table: Table, layout: Layout) -> Reason | None:
    """A side that matches no other. It can only be one that the partial assembly leaves unjoined."""
    box, tried = table.box, {NO_GROUP}
    for slot in _unjoined(layout, len(box.pieces), box.budget):
        if box.looks[slot] not in tried and not table.mates(slot):
            return _confirmed(table, Shortage(slot))
        tried.add(box.looks[slot])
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
