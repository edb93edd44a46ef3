"""A piece of a packing puzzle, and the ways in which it can lie."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple

from dovetile.errors import InputError, as_integer, whole_number
from dovetile.geometry.cells import Coordinates
from dovetile.geometry.grid import Grid
from dovetile.geometry.motions import Motion
from dovetile.geometry.shapes import Polyform, Shape
from dovetile.words import quoted

Count = int | tuple[int, int] | Literal["any"]


@dataclass(frozen=True)
class Piece:
    """A shape to be laid ``count`` times: a number, a range ``(least, most)``, or ``"any"``.

    ``moves`` is "slide", "turn" or "flip"; None leaves it to the puzzle. ``colours`` gives cells of the
    shape a colour, which limits the coloured cells of the region on which they may lie.
    """

    shape: Shape
    _: KW_ONLY
    name: str | None = None
    count: Count = 1
    moves: str | None = None
    colours: Mapping[Coordinates, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        if self.name is not None and not (isinstance(self.name, str) and self.name):
            raise InputError(f"a piece's name is some text, not {quoted(self.name)}")
        called = "a piece" if self.name is None else f"piece {quoted(self.name)}"
        if not isinstance(self.shape, Polyform):
            raise InputError(f"{called} needs a shape such as a Polyomino, not {quoted(self.shape)}")
        if not self.shape:
            raise InputError(f"{called} has no cells")
        if self.moves is not None:
            self.shape.grid.allowed(self.moves)
        object.__setattr__(self, "count", _checked_count(self.count, f"the count of {called}"))
        object.__setattr__(self, "colours", checked_colours(self.colours, self.shape, called))


def _checked_count(count: object, what: str) -> Count:
    if count == "any":
        return "any"
    if isinstance(count, list | tuple) and len(count) == 2:
        least, most = (whole_number(end, f"each end of {what}") for end in count)
        if least > most:
            raise InputError(f"{what} runs backwards, from {least} to {most}")
        return least if least == most else (least, most)
    if as_integer(count) is not None:
        return whole_number(count, what)
    raise InputError(f'{what} is a number, a range such as [0, 1], or "any", not {quoted(count)}')


def checked_colours(
    colours: Mapping[Coordinates, str], cells: Iterable[Coordinates], owner: str
) -> Mapping[Coordinates, str]:
    if not isinstance(colours, Mapping):
        raise InputError(f"the colours of {owner} map cells to names, not {quoted(colours)}")
    inside = set(cells) if colours else set()
    for cell, colour in colours.items():
        if cell not in inside:
            raise InputError(f"{owner} has no cell {quoted(cell)} to colour")
        if not (isinstance(colour, str) and colour):
            raise InputError(f"a colour is some text, not {quoted(colour)}")
    return dict(colours)


def count_range(piece: Piece) -> tuple[int, int | None]:
    """The least and the most copies; None where there is no limit."""
    if piece.count == "any":
        return 0, None
    return (piece.count, piece.count) if isinstance(piece.count, int) else piece.count


class Form(NamedTuple):
    """One way for a piece to lie: its normalised cells, and their colours ("" for none) if it has any."""

    cells: tuple[Coordinates, ...]
    colours: tuple[str, ...] = ()

    def moved(self, grid: Grid, motion: Motion) -> Form:
        images = motion.apply(self.cells)
        cells = grid.normalised(images)
        if not self.colours:
            return Form(cells)
        pairs = sorted(zip(images, self.colours, strict=True), key=lambda pair: grid.reading_key(pair[0]))
        return Form(cells, tuple(colour for _, colour in pairs))


class Forms(Sequence[Form]):
    """Every different way in which its moves let a piece lie, the given one first."""

    def __init__(self, piece: Piece) -> None:
        self._grid = grid = piece.shape.grid
        colours = tuple(piece.colours.get(cell, "") for cell in piece.shape) if piece.colours else ()
        self._given = Form(piece.shape.cells, colours)
        self._images = {
            m: self._given.moved(grid, m) for m in grid.allowed(piece.moves or grid.default_moves)
        }
        self._reached_by = {form: motion for motion, form in self._images.items()}
        self._forms = list(self._reached_by)

        self.key = frozenset(self._forms)  # the same for all pieces that can lie in the same ways

    def moved(self, form: Form, motion: Motion) -> Form:
        """One of these forms after any motion of the grid, mostly by look-up."""
        whole = self._grid.compose(motion, self._reached_by[form])
        if whole not in self._images:
            self._images[whole] = self._given.moved(self._grid, whole)
        return self._images[whole]

    def __getitem__(self, index: Any) -> Any:
        return self._forms[index]

    def __iter__(self) -> Iterator[Form]:
        return iter(self._forms)

    def __len__(self) -> int:
        return len(self._forms)


def forms_of_each(pieces: Iterable[Piece]) -> list[Forms]:
    """Pieces that are drawn alike share theirs."""
    known: dict[object, Forms] = {}
    each = []
    for piece in pieces:
        key = piece.shape, piece.moves, frozenset(piece.colours.items())
        each.append(known.get(key) or known.setdefault(key, Forms(piece)))
    return each


def forms_of(piece: Piece) -> Forms:
    return Forms(piece)
