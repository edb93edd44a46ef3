"""Edge-matching puzzles: pieces whose sides are labels."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from dovetile import limits
from dovetile.errors import InputError, Stopped, whole_number
from dovetile.geometry.drawings import parse_size
from dovetile.jigsaw.answers import Assembly, EdgeCount, EdgeResult
from dovetile.jigsaw.labels import checked_fit
from dovetile.jigsaw.layouts import Size
from dovetile.jigsaw.pieces import FLAT, JigsawPiece, OrientedPiece, check_pieces, listed
from dovetile.jigsaw.solver import Solver
from dovetile.results import Drawable
from dovetile.search.budget import Budget, OnProgress
from dovetile.search.runner import run_job
from dovetile.search.tasks import Job
from dovetile.words import quoted


class EdgePuzzle(Drawable):
    """Pieces whose sides are labels. Those with the same labels in the same cyclic order are interchangeable.

    ``fit`` is "equal", "opposite" (numbers that sum to zero, or ``a`` with ``A``) or the pairs that match.
    ``frame`` is "flat" (0 or ``FLAT`` on the border and nowhere else), "none", or a label that must line the
    border and may occur inside. ``size`` is width and height; without it, every size that could work is
    tried. ``fixed`` maps a column and row to the ``OrientedPiece`` that lies there.
    """

    def __init__(
        self,
        pieces: Iterable[JigsawPiece],
        *,
        size: str | Sequence[int] | None = None,
        fit: str | Iterable[Sequence[Hashable]] = "equal",
        frame: Hashable = "flat",
        turn: bool = True,
        fixed: Mapping[tuple[int, int], OrientedPiece] | None = None,
    ) -> None:
        self.pieces = listed(pieces)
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
            name = quoted(getattr(laid.piece, "name", laid.piece))
            if whole_number(laid.turns, "a fixed piece's turns") > 3:
                raise InputError(f"fixed piece {name} has {laid.turns} turns; give 0 to 3")
            if id(laid.piece) not in loose:
                raise InputError(f"piece {name} is fixed twice, or is not one of the pieces")
            if self.size and not (column < self.size[0] and row < self.size[1]):
                raise InputError(
                    f"piece {name} is fixed at column {column}, row {row}, which is off the board"
                )
            loose.remove(id(laid.piece))

    def __repr__(self) -> str:
        return f"<EdgePuzzle of {len(self.pieces)} pieces>"

    def solve(
        self,
        *,
        unique: bool = True,
        timeout: float | None = None,
        threads: int | None = None,
        progress: OnProgress | None = None,
    ) -> EdgeResult:
        """An assembly, proved to be the only one unless ``unique`` is false."""
        return self._solve(Budget(timeout, threads, progress), unique)

    def _solve(self, budget: Budget, unique: bool) -> EdgeResult:
        return Solver(self, budget).solve(unique)

    def solutions(
        self, *, timeout: float | None = None, threads: int | None = None, progress: OnProgress | None = None
    ) -> Iterator[Assembly]:
        """Every layout in ``count().total``, size by size. Raises ``Stopped`` when time is up."""
        return self._solutions(Budget(timeout, threads, progress))

    def _solutions(self, budget: Budget) -> Iterator[Assembly]:
        return Solver(self, budget).solutions()

    def count(
        self, *, timeout: float | None = None, threads: int | None = None, progress: OnProgress | None = None
    ) -> EdgeCount:
        """The layouts on one board, so ``size`` is needed where several could work."""
        budget = Budget(timeout, threads, progress)
        try:
            return run_job(self._count_job(budget), budget)
        except Stopped:
            return EdgeCount("stopped")

    def _count_job(self, budget: Budget) -> Job[EdgeCount]:
        return Solver(self, budget).count_job()


def checked_size(size: Any) -> Size:
    """A width and height, from a pair or from text such as ``6x4``."""
    numbers = parse_size(size) if isinstance(size, str) and len(size) < 100 else size
    if isinstance(numbers, str) or not isinstance(numbers, Sequence) or len(numbers) != 2:
        raise InputError(f"a size is a width and a height, such as 6x4, not {quoted(size)}")
    width, height = (whole_number(number, "a width or height", least=1) for number in numbers)
    limits.within(width * height, limits.CELLS, "cells")
    return width, height
