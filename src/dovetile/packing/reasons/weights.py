"""The search for ``weights`` reasons: regular colourings first, then a weight for each cell."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import gcd
from typing import NamedTuple

from dovetile import tuning
from dovetile.geometry.cells import Coordinates
from dovetile.packing.answers import Reason, ReasonKind
from dovetile.packing.reasons.colourings import Colourings, System, refutes
from dovetile.packing.reasons.modular import modular_weights
from dovetile.packing.reasons.remainder import Bounds, Remainder
from dovetile.packing.reasons.sentences import in_words
from dovetile.packing.verify.reasons import Rules
from dovetile.search.budget import batches
from dovetile.search.race import Entrant, race
from dovetile.search.steps import GAVE_UP, GaveUp, Steps


class Found(NamedTuple):
    system: System
    modulus: int
    weights: list[int]  # of the classes, then of the pieces
    kind: ReasonKind = "weights"


Method = Callable[[System, Sequence[Bounds]], Steps[Found | None]]


class WeightSearch:
    def __init__(self, board: Remainder) -> None:
        self._board = board
        self._colourings = Colourings(board)
        self._blocks: dict[int, System] = {}

    def by_regular_remainders(self) -> Steps[Reason | None]:
        yield from self._colourings.measure()
        for period in self._colourings.periods():
            system = self._blocks[period] = yield from self._colourings.block(period)
            if reason := (yield from self._by(self._remainders, system, period)):
                return reason
        return None

    def by_matching(self) -> Steps[Reason | None]:
        """Hall's theorem: some cells have fewer neighbours than they are many. They weigh -1, and those 1."""
        board = self._board
        if any(size != 2 for size, forms in zip(board.sizes, board.forms, strict=True) if forms):
            return None
        from dovetile.packing.floors.pairs import crowded_cells

        cells = yield from crowded_cells(board.puzzle, board.budget)
        return self._worded(Reason("weights", "", 0, cells)) if cells else None

    def by_regular_bounds(self) -> Steps[Reason | None]:
        yield tuning.HIGHS_LOADING
        for method in self._bounding():
            for period, system in self._blocks.items():
                if reason := (yield from self._by(method, system, period)):
                    return reason
        return None

    def by_single_cells(self) -> Steps[Reason | None]:
        """The methods take turns, since any of them may be slow."""
        system = yield from self._colourings.finest()
        if system is None:
            return None
        methods = [(method, 0) for method in self._bounding()] + [
            (self._remainders, tuning.LINEAR_HEAD_START)
        ]

        def attempt(method: Method) -> Steps[Reason | GaveUp]:
            return (yield from self._by(method, system)) or GAVE_UP

        return (yield from race([Entrant[Reason](attempt(m), delay=delay) for m, delay in methods])) or None

    def _bounding(self) -> list[Method]:
        limited = self._board.holes < len(self._board.optional)
        return [partial(self._bounds, holes) for holes in (False, True)[: 1 + limited]]

    def _by(self, method: Method, system: System, period: int = 0) -> Steps[Reason | None]:
        """What a method finds, made as plain as can be: in stripes, and with the counts as given."""
        board = self._board
        found = yield from method(system, board.forced)
        if found is None:
            return None
        for steps in self._colourings.stripes(period):
            if plainer := (yield from method((yield from steps), board.forced)):
                found = plainer
                break
        if board.given != board.forced:
            found = (yield from method(found.system, board.given)) or found
        return self._reason(found)

    def _remainders(self, system: System, counts: Sequence[Bounds]) -> Steps[Found | None]:
        ranges, sizes = [*system.cells, *counts], set(self._board.sizes)
        more = [
            p for p in tuning.MORE_PRIMES if len(system.rows) < 50 or any(size % p == 0 for size in sizes)
        ]
        for prime in (*tuning.PRIMES, *more):
            powers = [prime**n for n in range(1, 11) if prime**n <= tuning.LARGEST_MODULUS]
            weightings = yield from modular_weights(system.rows, ranges, powers[-1])
            if not weightings:
                continue
            for weights in weightings:
                # Weights that need no modulus are the easiest to follow.
                signed = _smallest([w - powers[-1] * (2 * w > powers[-1]) for w in weights])
                for bounds in (signed, [-weight for weight in signed]):
                    if (yield from refutes(bounds, system.rows, ranges)):
                        return Found(system, 0, bounds)
            for modulus in powers:
                if weightings := (yield from modular_weights(system.rows, ranges, modulus)):
                    cells = len(system.cells)
                    plainest = min(weightings, key=lambda w: (len(set(w[:cells])), sum(w)))
                    return Found(system, modulus, plainest)
        return None

    def _bounds(self, holes: bool, system: System, counts: Sequence[Bounds]) -> Steps[Found | None]:
        """With ``holes``, an empty cell is one more piece, of which there are only so many."""
        rows, ranges = system.rows, [*system.cells, *counts]
        if holes:
            rows = rows + [(n, len(ranges)) for n, (least, most) in enumerate(system.cells) if least < most]
            ranges = [*((most, most) for _, most in system.cells), *counts, (0, self._board.holes)]
        from dovetile.packing.reasons.linear import linear_weights  # late, since it loads HiGHS

        weights = yield from linear_weights(rows, ranges, self._board.budget)
        return Found(system, 0, _smallest(weights), "holes" if holes else "weights") if weights else None

    def _reason(self, found: Found) -> Reason | None:
        board, weights = self._board, found.weights
        cells: dict[Coordinates, int] = {}
        for batch in batches(board.cells):
            board.budget.check()
            classes = found.system.classes(batch)
            cells.update((cell, weights[n]) for cell, n in zip(batch, classes, strict=True) if weights[n])
        owners = zip(board.members, weights[len(found.system.cells) :], strict=False)
        pieces = {board.original.pieces[n].name or "": w for members, w in owners if w for n in members}
        return self._worded(Reason(found.kind, "", found.modulus, cells, pieces))

    def _worded(self, reason: Reason) -> Reason | None:
        """The reason, with its words, if the exact checker passes it."""
        rules = Rules(self._board.original, self._board.budget)
        sums = rules.sums(reason.cells)
        if rules.weights_fault(reason, sums):
            return None
        return replace(reason, message=in_words(reason, rules, sums))


def _smallest(weights: list[int]) -> list[int]:
    divisor = gcd(*weights) or 1
    return [weight // divisor for weight in weights]
