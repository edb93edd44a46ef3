"""A reason why a packing has no solution, as lines for a terminal."""

from collections.abc import Iterator

from dovetile.geometry.cells import Coordinates
from dovetile.packing.answers import Reason
from dovetile.packing.model import Model
from dovetile.render import palette
from dovetile.render.scenes.reasons import legend, marks_of
from dovetile.render.writers import terminal

_MOST_PRINTED = 60  # places across or down


def reason_lines(puzzle: Model, reason: Reason, colour: bool) -> Iterator[str]:
    """The marked board and its key, where it is small and a character for each cell will do."""
    if not reason.cells or len(puzzle.region) > _MOST_PRINTED**2 or max(puzzle.region.size) > _MOST_PRINTED:
        return
    marks = marks_of(puzzle, reason)
    yield ""
    if not (key := legend(marks)):
        yield "To see the weights, add -o reason.svg or --json."
        return
    shown: dict[Coordinates, tuple[str, str]] = dict.fromkeys(puzzle.region, ("-", palette.BOARD))
    shown |= {cell: ("=", palette.colour(laid.piece)) for laid in puzzle.fixed for cell in laid.cells}
    shown |= {cell: (mark.character, mark.colour) for cell, mark in marks.items()}
    yield from terminal.rows_of(puzzle.region.grid, shown, colour)
    yield ""
    yield from (f"{mark.character} {words}" for mark, words in key)
    if puzzle.fixed:
        yield "= fixed pieces"
