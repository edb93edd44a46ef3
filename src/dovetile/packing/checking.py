"""Checks a solution against its puzzle, by the rules alone. Shares no code with the search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dovetile.geometry.cells import Coordinates
from dovetile.packing.answers import Placement
from dovetile.packing.pieces import count_range
from dovetile.words import quoted

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle


class Laid(NamedTuple):
    """A piece as an answer claims it to lie. ``colours``, if given, has one for each cell."""

    name: str
    cells: Sequence[Coordinates]
    colours: Sequence[str] = ()


def solution_fault(puzzle: Puzzle, laid: Iterable[Laid | Placement], whole: bool = True) -> str | None:
    """What is wrong with a solution, if anything. Unless ``whole``, cells and pieces may be left."""
    grid, pieces = puzzle._grid, {piece.name: piece for piece in puzzle.pieces}
    empty = set(puzzle.region)
    seen = set()
    forms = dict(zip(pieces, puzzle._forms, strict=True))
    for entry in laid:
        name, given, colours = entry.name, entry.cells, entry.colours
        if name not in pieces:
            return f"the puzzle has no piece {quoted(name)}"
        cells = sorted(given, key=grid.reading_key)
        shape = grid.normalised(cells)
        matching = [form for form in forms[name] if form.cells == shape]
        if not matching:
            return f"piece {quoted(name)} cannot lie as given, with its shape and moves"
        if colours:
            claimed = tuple(map(dict(zip(given, colours, strict=True)).__getitem__, cells))
            matching = [form for form in matching if form.colours == claimed]
            if not matching:
                return f"piece {quoted(name)} does not have those colours when it lies so"
        if not any(puzzle._suits(form, cells) for form in matching):
            return f"piece {quoted(name)} lies on colours that it does not fit"
        for cell in cells:
            if cell not in empty:
                where = "is covered twice" if cell in puzzle.region else "is not in the region"
                return f"cell {list(cell)}, under piece {quoted(name)}, {where}"
            empty.remove(cell)
        seen.add((name, tuple(cells)))
    if whole and (bare := empty - puzzle.optional):
        return f"cell {list(min(bare, key=grid.reading_key))} is not covered"
    if whole and puzzle.max_holes is not None and len(empty) > puzzle.max_holes:
        return f"{len(empty)} cells are left empty, and at most {puzzle.max_holes} may be"
    for placement in puzzle.fixed:
        if (placement.name, placement.cells) not in seen:
            return f"the fixed piece {quoted(placement.name)} is not in its place"
    uses = Counter(name for name, _ in seen)
    for piece in puzzle.pieces:
        (least, most), used = count_range(piece), uses[piece.name or ""]
        if (whole and used < least) or (most is not None and used > most):
            return f"piece {quoted(piece.name)} is laid {used} times, and its count is {piece.count}"
    return None
