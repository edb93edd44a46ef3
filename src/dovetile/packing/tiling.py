"""The short way to cover a region with polyominoes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from dovetile.errors import InputError
from dovetile.geometry.shapes import Polyform, Shape, grid_of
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
    moves = "flip" if reflections else "turn"
    given = list(pieces)
    copies: dict[frozenset[object], list[int]] = {}  # pieces that can lie alike are searched as one
    for number, shape in enumerate(given):
        if not isinstance(shape, Polyform) or not shape:
            raise InputError(
                f"piece {number} " + ("is empty" if isinstance(shape, Polyform) else "is not a shape")
            )
        copies.setdefault(frozenset(grid_of(shape).orientations(shape, moves)), []).append(number)
    kinds = list(copies.values())
    stock = [Piece(given[numbers[0]], count="any" if reuse else (0, len(numbers))) for numbers in kinds]
    budget = Budget(timeout, threads, progress)
    found = decide(Puzzle(covering, stock, moves=moves), budget, seed)
    if isinstance(found, Reason):
        return None
    unused = [numbers[::-1] for numbers in kinds]
    return [
        Placement(kinds[laid.piece][0] if reuse else unused[laid.piece].pop(), laid.shape, laid.at)
        for laid in found
    ]
