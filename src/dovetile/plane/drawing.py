"""Periodic tilings as rows of letters."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from dovetile.errors import InputError
from dovetile.geometry.shapes import Polyomino, Shape
from dovetile.plane.framing import Framing
from dovetile.plane.periodic import tilings_of
from dovetile.plane.tilings import flat_shape
from dovetile.plane.windows import Window
from dovetile.search.budget import Budget, OnProgress
from dovetile.words import quoted

_SIDE = 6


def periodic_drawing(
    shape: Shape | Iterable[str],
    columns: int = 10,
    rows: int = 10,
    *,
    moves: str = "slide",
    timeout: float | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
) -> list[str]:
    """A window on a periodic tiling by the shape, a letter for each tile; ``[]`` if there is none.

    Tiles that only slide lie on a lattice, and the drawing is the first in ASCII order over all lattices and
    windows. With ``moves`` "turn" or "flip", it is the first over the windows on one tiling.

    >>> periodic_drawing(["###", "..#"], columns=8, rows=2)
    ['AAABCCCD', 'EEAFFFCG']
    """
    budget = Budget(timeout, threads, progress)
    tile = flat_shape(shape)
    window = Window(tile.grid, columns, rows)
    tilings = tilings_of(tile, moves, budget)
    if not tilings:
        return []
    view = Framing(tilings, window, budget).first_view(tilings)
    return view.rows(view.letters(budget), budget)


class Tesselate:
    """The strict form of ``periodic_drawing``: a connected shape in a 6x6 frame, and a 10x10 window."""

    def drawing(self, shape: Sequence[str], *, timeout: float | None = None) -> list[str]:
        """``shape`` is six strings of six ``*`` or ``-``, with three or more stars joined by their sides."""
        if isinstance(shape, str) or not isinstance(shape, Sequence):
            raise InputError(f"the shape must be a list of six strings, not {quoted(shape)}")
        if len(shape) != _SIDE:
            raise InputError(f"the shape must have six rows, not {len(shape)}")
        for number, row in enumerate(shape, 1):
            if not isinstance(row, str) or len(row) != _SIDE or row.strip("*-"):
                raise InputError(f"row {number} must be six characters, each * or -, not {quoted(row)}")
        stars = [(x, y) for y, row in enumerate(shape) for x, mark in enumerate(row) if mark == "*"]
        if len(stars) < 3:
            raise InputError(f"the shape must have three or more stars, not {len(stars)}")
        if len(Polyomino.grid.islands(stars)) > 1:
            raise InputError("the stars must be connected by their sides")
        return periodic_drawing(Polyomino(cells=stars), timeout=timeout)
