"""A packing as lines for a terminal."""

from collections.abc import Iterator, Sequence

from dovetile.geometry.cells import Coordinates
from dovetile.geometry.drawings import TooSparse
from dovetile.packing.model import Model
from dovetile.packing.pieces import Placement
from dovetile.render import palette
from dovetile.render.scenes.colouring import colours_of, numbered_apart
from dovetile.render.writers import terminal
from dovetile.words import printable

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
