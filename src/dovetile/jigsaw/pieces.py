"""Pieces, loose and laid."""

from collections.abc import Collection, Iterable, Sequence
from enum import Enum
from typing import Any, NamedTuple, Protocol

from dovetile.errors import InputError, quoted
from dovetile.results import Drawable

DIRECTIONS = ("north", "east", "south", "west")


class _Flat(Enum):
    FLAT = "FLAT"

    def __repr__(self) -> str:
        return "FLAT"

    __str__ = __repr__


FLAT = _Flat.FLAT


class Sided(Protocol):
    """Any object serves as a piece if it has four ``sides``. It may have a ``name``."""

    @property
    def sides(self) -> Collection[Any]: ...


class JigsawPiece(Drawable):
    """A loose piece of a jigsaw.

    Args:
        name: Anything by which to know it.
        sides: North, east, south and west. A side is any object, or ``FLAT``.

    >>> dt.JigsawPiece("A", [dt.FLAT, 1, 2, dt.FLAT]).sides
    (FLAT, 1, 2, FLAT)
    """

    __slots__ = ("__weakref__", "name", "sides")

    def __init__(self, name: Any, sides: Iterable[Any]) -> None:
        if isinstance(sides, dict | set | frozenset):  # their keys, or their order, are not the sides
            raise InputError(f"piece {quoted(name)} needs its 4 sides in a list, clockwise from north")
        try:
            each = iter(sides)
        except TypeError:
            raise InputError(f"piece {quoted(name)} needs a list of 4 sides, not {quoted(sides)}") from None
        self.name = name
        self.sides: tuple[Any, ...] = tuple(each)
        if len(self.sides) != 4:
            raise InputError(f"piece {quoted(name)} has {len(self.sides)} sides, not 4")

    def __repr__(self) -> str:
        return f"JigsawPiece({self.name!r}, {list(self.sides)!r})"


class OrientedPiece(NamedTuple):
    """A piece as it is laid.

    Attributes:
        piece: The piece, as it was given.
        turns: Its quarter turns clockwise.

    >>> dt.OrientedPiece(dt.JigsawPiece("A", [1, 2, 3, 4]), 1).sides
    (4, 1, 2, 3)
    """

    piece: Any
    turns: int

    @property
    def sides(self) -> tuple[Any, ...]:
        """North, east, south and west, as laid."""
        north, sides = -self.turns % 4, tuple(self.piece.sides)
        return sides[north:] + sides[:north]


def listed(pieces: Iterable[Sided]) -> tuple[Sided, ...]:
    if not isinstance(pieces, Iterable):
        raise InputError(f"pieces must be a list of JigsawPiece, not {quoted(pieces)}")
    if not (every := tuple(pieces)):
        raise InputError("there are no pieces")
    return every


def check_pieces(pieces: Iterable[Sided]) -> None:
    """Each must be a piece, and listed once."""
    seen = set()
    for piece in pieces:
        if not isinstance(piece, JigsawPiece):
            if not isinstance(sides := getattr(piece, "sides", None), Collection):
                raise InputError(
                    f"each piece must be a JigsawPiece, or have a list of sides, not {quoted(piece)}"
                )
            JigsawPiece(name_of(piece), sides)  # checks them
        if id(piece) in seen:
            raise InputError(f"piece {quoted(name_of(piece))} is listed twice; a copy must be its own object")
        seen.add(id(piece))


def name_of(piece: Sided) -> Any:
    """What messages call a piece: its name or, if it has none, the object itself."""
    return getattr(piece, "name", piece)


def alike(side: Any, other: Any) -> bool:
    """Whether two sides are the same object, or ``==`` says so with a plain True."""
    try:
        return side is other or (side == other) is True
    except Exception:
        return False


def side_name(pieces: Sequence[Sided], slot: int) -> str:
    return f"the {DIRECTIONS[slot & 3]} side of piece {quoted(name_of(pieces[slot >> 2]))}"
