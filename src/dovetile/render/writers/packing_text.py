"""Packings and their reasons as lines for a terminal."""

from collections.abc import Iterator, Sequence

from dovetile.geometry.cells import Coordinates
from dovetile.geometry.drawings import TooSparse
from dovetile.packing.answers import Reason
from dovetile.packing.model import Model
from dovetile.packing.pieces import Placement
from dovetile.render import palette
from dovetile.render.scenes.colouring import colours_of, numbered_apart
from dovetile.render.scenes.reasons import legend, marks_of
from dovetile.render.writers import terminal
from dovetile.words import printable

_MOST_PRINTED = 60  # places across or down
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"


def lines_of(puzzle: Model, placements: Sequence[Placement], colour: bool) -> Iterator[str]:
    """The board in letters: the pieces' own names where that is clear, or else letters with a key."""
    names = [laid.name for laid in placements]
    own = len(set(names)) == len(names) and all(len(name) == 1 and name in _LETTERS for name in names)
    letters = names
    if not own:
        numbers = numbered_apart(puzzle, placements, list(range(len(names))), len(_LETTERS))
        letters = [_LETTERS[number] for number in numbers]
    bare = ("-", palette.BOARD)
    marks: dict[Coordinates, tuple[str, str]] = {cell: bare for cell in puzzle.region}  # noqa: C420, since Ctrl-C cannot stop dict.fromkeys
    tints = colours_of(puzzle, placements) if colour else letters
    for laid, letter, tint in zip(placements, letters, tints, strict=True):
        marks.update(dict.fromkeys(laid.cells, (letter, tint)))
    try:
        yield from terminal.rows_of(puzzle.region.grid, marks, colour)
    except TooSparse:
        yield "The cells lie too far apart to be drawn as text, so here are those of each piece."
        yield from (f"{printable(laid.name)}: {list(map(list, laid.cells))}" for laid in placements)
        return
    if not own and len(set(names)) > 1 and len(names) <= len(_LETTERS):
        yield ""
        yield "  ".join(f"{a}={printable(name)}" for a, name in zip(letters, names, strict=True))


def reason_lines(puzzle: Model, reason: Reason, colour: bool) -> Iterator[str]:
    """The marked board and its key, where it is small and a character for each cell will do."""
    spans = (max(axis) - min(axis) for axis in zip(*puzzle.region, strict=True))
    if not reason.cells or len(puzzle.region) > _MOST_PRINTED**2 or max(spans) >= _MOST_PRINTED:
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
