"""Checks a reason against its puzzle, by the rules alone and in whole numbers.

A reason speaks of what is left once the fixed pieces are laid: the other cells, and the copies not yet used.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from operator import add
from typing import TYPE_CHECKING

from dovetile.geometry.cells import Coordinates
from dovetile.packing.answers import Reason
from dovetile.packing.areas import Supply, adds_up, reachable
from dovetile.packing.pieces import Form, count_range
from dovetile.search.budget import Budget
from dovetile.words import quoted

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle

_CELLS_AT_ONCE = 20_000


class Rules:
    """The cells left to fill, and by name the ``supplies`` of the pieces that have copies left."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget
        taken = {cell for laid in puzzle.fixed for cell in laid.cells}
        self.cells: set[Coordinates] = set()
        for batch in self._batches(puzzle.region):
            self.cells.update(batch)
        self.cells -= taken
        self.optional = puzzle.optional - taken
        self.holes = len(self.optional)
        if puzzle.max_holes is not None:
            self.holes = min(self.holes, puzzle.max_holes)
        used = Counter(laid.name for laid in puzzle.fixed)
        self.pieces = {piece.name or "": piece for piece in puzzle.pieces}
        self.supplies: dict[str, Supply] = {}
        for name, piece in self.pieces.items():
            least, most = count_range(piece)
            if most is None or most > used[name]:
                self.supplies[name] = len(piece.shape), max(0, least - used[name]), most and most - used[name]

        self._forms = dict(zip(self.pieces, puzzle._forms, strict=True))
        self._unlike = {self._forms[name].key: name for name in self.supplies}  # one of each set of equals

    def _batches(self, cells: tuple[Coordinates, ...]) -> Iterator[tuple[Coordinates, ...]]:
        for first in range(0, len(cells), _CELLS_AT_ONCE):
            self.budget.check()
            yield cells[first : first + _CELLS_AT_ONCE]

    @cached_property
    def counts(self) -> dict[str, tuple[int, int | None]]:
        """Each piece's range; a single number where the area allows no other."""
        area, forced = len(self.cells), {}
        for supply in dict.fromkeys(self.supplies.values()):
            self.budget.check()
            size, least, most = supply
            others = [*self.supplies.values(), (1, 0, self.holes)]
            others.remove(supply)
            fills = f"{reachable(others, area):0{area + 1}b}"[::size]  # by the number of copies
            allowed = fills[: None if most is None else most + 1]
            fewest = allowed.find("1", least)
            forced[supply] = (fewest, fewest) if 0 <= fewest == allowed.rfind("1") else (least, most)
        return {name: forced[supply] for name, supply in self.supplies.items()}

    def reaches(self, cell: Coordinates) -> str | None:
        """The name of a piece that can lie on this cell."""
        grid = self.puzzle._grid
        for name in self._unlike.values():
            self.budget.check()
            for form in self._forms[name]:
                for own in form.cells:
                    cells = grid.shifted(form.cells, grid.offset(own, cell))
                    if cell in cells and self.cells.issuperset(cells) and self.puzzle._suits(form, cells):
                        return name
        return None

    def sums(self, weights: Mapping[Coordinates, int]) -> dict[str, set[int]]:
        """For each piece, what the cells under its placements weigh."""
        span = 1 + 2 * max((max(map(max, piece.shape)) for piece in self.pieces.values()), default=0)
        for batch in self._batches(self.puzzle.region):
            span = max(span, max(map(max, batch)), -min(map(min, batch)))
        radix = 6 * span

        def code(cell: Coordinates) -> int:
            return cell[0] + radix * (cell[1] + radix * cell[-1] * (len(cell) - 2))

        weight: dict[int, int] = {}
        batches = []
        for batch in self._batches(self.puzzle.region):
            batches.append({code(cell): cell for cell in batch if cell in self.cells})
            weight.update((at, weights.get(cell, 0)) for at, cell in batches[-1].items())
        sums: dict[str, set[int]] = {name: set() for name in self._unlike.values()}
        for name, found in sums.items():
            for form in self._forms[name]:
                steps = [code(cell) - code(form.cells[0]) for cell in form.cells]
                for cells in batches:
                    starts = self._starts(form, cells)
                    for step in steps[1:]:
                        self.budget.check()
                        starts = [at for at in starts if at + step in weight]
                    totals = [0] * len(starts)
                    for step in steps:
                        self.budget.check()
                        totals = list(map(add, totals, [weight[at + step] for at in starts]))
                    found.update(totals)
        return {name: sums[self._unlike[self._forms[name].key]] for name in self.supplies}

    def _starts(self, form: Form, cells: dict[int, Coordinates]) -> list[int]:
        """The cells on which the form's first may lie, for their kind and for colours."""
        grid, head = self.puzzle._grid, form.cells[0]
        if grid.kinds == 1 and not form.colours:
            return list(cells)
        return [
            at
            for at, cell in cells.items()
            if grid.kind(cell) == grid.kind(head)
            and (
                not form.colours
                or self.puzzle._suits(form, grid.shifted(form.cells, grid.offset(head, cell)))
            )
        ]

    def total(self, reason: Reason) -> int:
        """What a solution's placements would weigh in all; with a modulus of 0, at the most."""
        total = sum(reason.cells.values())
        if not reason.modulus:
            light = sorted(weight for cell in self.optional if (weight := reason.cells.get(cell, 0)) < 0)
            total -= sum(light[: self.holes] if reason.kind == "holes" else light)
        for name, (least, most) in self.counts.items():
            weight = reason.pieces.get(name, 0)
            total += max(weight * least, weight * (least if most is None else most))
        return total

    def weights_fault(self, reason: Reason, sums: dict[str, set[int]]) -> str | None:
        modulus = reason.modulus or 0
        if modulus < 0 or modulus == 1:
            return f"a modulus is 0, or from 2 up, not {modulus}"
        for name, (least, most) in self.counts.items():
            own, called = reason.pieces.get(name, 0), f"piece {quoted(name)}"
            if modulus and least != most and own % modulus:
                return f"{called} has no fixed count, so it must weigh 0"
            if not modulus and most is None and own > 0:
                return f"{called} has no limit, so it must weigh at most 0"
            for weight in sorted(sums[name]):
                if (weight + own) % modulus if modulus else weight + own < 0:
                    rule = f"not a multiple of {modulus}" if modulus else "less than 0"
                    return f"a placement of {called} weighs {weight + own}, which is {rule}"
        total = self.total(reason)
        if not modulus:
            return None if total < 0 else f"the region and the pieces weigh {total}, which is not below 0"
        if heavy := [cell for cell in self.optional if reason.cells.get(cell, 0) % modulus]:
            return f"cell {list(min(heavy))} is optional, so it must weigh 0"
        return (
            None if total % modulus else f"the region and the pieces weigh {total}, a multiple of {modulus}"
        )


def reason_fault(puzzle: Puzzle, reason: Reason, budget: Budget) -> str | None:
    """Why a reason does not hold, or None if it does. An island, and ``exhausted``, are searched again."""
    from dovetile.packing.solving import decide

    if reason.kind == "exhausted":
        return None if isinstance(decide(puzzle, budget), Reason) else "the puzzle has a solution"
    rules = Rules(puzzle, budget)
    if strays := [cell for cell, weight in reason.cells.items() if weight and cell not in rules.cells]:
        return f"cell {list(strays[0])} is not among those to be filled"
    if unknown := [name for name in reason.pieces if name not in rules.pieces]:
        return f"the puzzle has no piece {quoted(unknown[0])}"
    marked = [cell for cell, weight in reason.cells.items() if weight]
    if reason.kind == "area":
        fits = adds_up(rules.supplies.values(), len(rules.cells), rules.holes)
        return "the pieces can add up to the region's area" if fits else None
    if reason.kind == "uncoverable":
        return _uncoverable_fault(rules, marked)
    if reason.kind == "island":
        from dovetile.packing.reasons.islands import island_puzzle

        if fault := _shore_fault(rules, marked):
            return fault
        found = decide(island_puzzle(puzzle, marked), budget)
        return None if isinstance(found, Reason) else "the island can be filled"
    return rules.weights_fault(reason, rules.sums(reason.cells))


def _uncoverable_fault(rules: Rules, cells: list[Coordinates]) -> str | None:
    for cell in cells:
        if name := rules.reaches(cell):
            return f"piece {quoted(name)} can cover cell {list(cell)}"
    if rules.optional.issuperset(cells) and len(cells) <= rules.holes:
        return "those cells may stay empty"
    return None


def _shore_fault(rules: Rules, cells: list[Coordinates]) -> str | None:
    """No placement may lie partly on the island."""
    if not cells:
        return "it names no island"
    for name, covered in rules.sums(dict.fromkeys(cells, 1)).items():
        if covered - {0, rules.supplies[name][0]}:
            return f"piece {quoted(name)} can lie partly on those cells, so they are no island"
    return None
