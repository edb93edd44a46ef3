"""``fit_jigsaw``: the assembly that fits best, where sides have costs and not certain mates."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from dovetile import limits
from dovetile.errors import InputError, quoted
from dovetile.jigsaw.answers import BestFit
from dovetile.jigsaw.model import checked_size
from dovetile.jigsaw.pieces import OrientedPiece, Sided, check_pieces, listed
from dovetile.search.budget import Budget, OnProgress

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def fit_jigsaw(
    pieces: Iterable[Sided],
    cost: Callable[[Any, Any], float] | ArrayLike,
    size: tuple[int, int] | str | None = None,
    turn: bool = True,
    *,
    timeout: float | None = None,
    progress: OnProgress | None = None,
) -> BestFit:
    """Lay the pieces so that their joins cost little. The result is a best guess, and proves nothing.

    Args:
        pieces: Objects with four ``sides``. Those on the border are ``FLAT``, or else none is.
        cost: ``cost(a, b)`` of two sides, lower for a better fit and infinite for none. Or an array of
            4n x 4n costs, in which side s of piece p has row and column 4p + s.
        size: The width and height, if they are known.
        turn: Whether pieces may be turned.
        timeout: Seconds, after which ``Stopped`` is raised.
        progress: Called about ten times a second.

    >>> left = dt.JigsawPiece("L", [dt.FLAT, 1.02, dt.FLAT, dt.FLAT])
    >>> right = dt.JigsawPiece("R", [dt.FLAT, dt.FLAT, dt.FLAT, 0.97])
    >>> fit = dt.fit_jigsaw([right, left], lambda a, b: abs(a - b))
    >>> [laid.piece.name for laid in fit.rows[0]], fit.complete
    (['L', 'R'], True)
    """
    budget, every = Budget(timeout, 1, progress), listed(pieces)
    limits.within(len(every), limits.FITTED_PIECES, "pieces to fit")
    check_pieces(every)
    if not isinstance(turn, bool):
        raise InputError(f"turn must be True or False, not {quoted(turn)}")
    return best_fit(every, cost, None if size is None else checked_size(size), turn, budget)


def best_fit(
    pieces: Sequence[Sided],
    cost: Any,
    size: tuple[int, int] | None,
    turn: bool,
    budget: Budget,
    whole: bool = False,
) -> BestFit:
    """The same for checked arguments. ``whole`` says that no piece is lost and none is a stray."""
    from dovetile.jigsaw.by_cost.boards import doubts_of
    from dovetile.jigsaw.by_cost.costs import Costs
    from dovetile.jigsaw.by_cost.merits import Merits
    from dovetile.jigsaw.by_cost.search import Search

    if size:
        limits.within(size[0] * size[1], limits.FITTED_PIECES, "places to fill")
    merits = Merits(Costs(pieces, cost, turn, budget))
    _, board, frame = Search(merits, budget, whole).run(size)
    rows: list[list[OrientedPiece | None]] = [[None] * frame[0] for _ in range(frame[1])]
    for (x, y), north in board.items():
        rows[y][x] = OrientedPiece(pieces[north >> 2], -north & 3)
    laid = {north >> 2 for north in board.values()}
    leftovers = [piece for number, piece in enumerate(pieces) if number not in laid]
    return BestFit(rows, leftovers, doubts_of(board, merits, frame))
