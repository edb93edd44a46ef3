"""An edge-matching puzzle as plain data, which is all that the searches, readers and pictures work on."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal

from dovetile import limits
from dovetile.errors import InputError, quoted, whole_number
from dovetile.geometry.drawings import parse_size
from dovetile.jigsaw.by_label.labels import checked_fit
from dovetile.jigsaw.layouts import Size
from dovetile.jigsaw.pieces import FLAT, OrientedPiece, Sided, check_pieces, listed, name_of
from dovetile.results import Drawable


class EdgeModel(Drawable):
    """``EdgePuzzle`` describes the arguments."""

    def __init__(
        self,
        pieces: Iterable[Sided],
        *,
        size: str | Sequence[int] | None = None,
        fit: Literal["equal", "opposite"] | Iterable[Sequence[Hashable]] = "equal",
        frame: Hashable = "flat",
        turn: bool = True,
        fixed: Mapping[tuple[int, int], OrientedPiece] | None = None,
    ) -> None:
        self.pieces: tuple[Any, ...] = listed(pieces)
        check_pieces(self.pieces)
        self.size = None if size is None else checked_size(size)
        self.fit = checked_fit(fit)
        if not isinstance(frame, Hashable):
            raise InputError(f"frame must be 'flat', 'none' or a label, not {quoted(frame)}")
        self.frame: Hashable = "flat" if frame is FLAT else "none" if frame is None else frame
        self.turn = bool(turn)
        self.fixed = dict(fixed or {})
        self._check_fixed()

    def _check_fixed(self) -> None:
        loose = set(map(id, self.pieces)) if self.fixed else set()
        for place, laid in self.fixed.items():
            if not (isinstance(place, tuple) and len(place) == 2 and isinstance(laid, OrientedPiece)):
                raise InputError(f"fixed maps (column, row) to an OrientedPiece, not {quoted({place: laid})}")
            column, row = (whole_number(number, "a fixed piece's column or row") for number in place)
            name = quoted(name_of(laid.piece))
            if whole_number(laid.turns, "a fixed piece's turns") > 3:
                raise InputError(f"fixed piece {name} has {laid.turns} turns; give 0 to 3")
            if id(laid.piece) not in loose:
                raise InputError(f"piece {name} is fixed twice, or is not one of the pieces")
            if self.size and not (column < self.size[0] and row < self.size[1]):
                raise InputError(
                    f"piece {name} is fixed at column {column}, row {row}, which is off the board"
                )
            loose.remove(id(laid.piece))


def checked_size(size: Any) -> Size:
    """A width and height, from a pair or from text such as ``6x4``."""
    numbers = parse_size(size) if isinstance(size, str) and len(size) < 100 else size
    if isinstance(numbers, str) or not isinstance(numbers, Sequence) or len(numbers) != 2:
        raise InputError(f"a size is a width and a height, such as 6x4, not {quoted(size)}")
    width, height = (whole_number(number, "a width or height", least=1) for number in numbers)
    limits.within(width * height, limits.CELLS, "cells")
    return width, height
