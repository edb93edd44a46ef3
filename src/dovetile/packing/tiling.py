"""The short way to cover a region with polyominoes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from dovetile.errors import InputError
from dovetile.geometry.shapes import Polyform, Shape
from dovetile.packing.answers import Placement, Reason
from dovetile.packing.pieces import Piece
from dovetile.packing.puzzle import Puzzle
from dovetile.packing.solving import decide
from dovetile.search.budget import Budget, OnProgress
from dovetile.search.seeds import Seed


def tile_polyominoes(
    pieces: Iterable[Shape],
    covering: Iterable[Sequence[int]],
    *,
    reuse: bool = False,
    reflections: bool = True,
    seed: Seed = None,
    timeout: float | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
) -> list[Placement] | None:
    """Cover every cell of ``covering`` exactly once, or return None if that cannot be done.

    Each piece is used at most once, or any number of times with ``reuse``. Without ``reflections`` no piece
    is turned over. The placements come in the order laid. A time-out raises ``Stopped``.

    >>> from dovetile import Polyomino
    >>> len(tile_polyominoes([Polyomino(["##"])], covering=Polyomino.rectangle(3, 2), reuse=True))
    3
    """
    stock = []
    for number, shape in enumerate(pieces):
        if not isinstance(shape, Polyform) or not shape:
            raise InputError(
                f"piece {number} " + ("is empty" if isinstance(shape, Polyform) else "is not a shape")
            )
        stock.append(Piece(shape, count="any" if reuse else (0, 1)))
    puzzle = Puzzle(covering, stock, moves="flip" if reflections else "turn")
    found = decide(puzzle, Budget(timeout, threads, progress), seed)
    if isinstance(found, Reason):
        return None
    return [Placement(laid.piece, laid.shape, laid.at) for laid in found]
