"""Edge-matching puzzles: pieces whose sides are labels."""

from collections.abc import Iterator

from dovetile.errors import Stopped
from dovetile.jigsaw.answers import Assembly, EdgeCount, EdgeResult
from dovetile.jigsaw.model import EdgeModel
from dovetile.jigsaw.solve_by_label import Solver
from dovetile.search.budget import Budget, OnProgress
from dovetile.search.runner import run_job


class EdgePuzzle(EdgeModel):
    """Pieces whose sides are labels. Those with the same labels in the same cyclic order are alike.

    Args:
        pieces: In any order.
        size: The width and height. By default, every size that could work is tried.
        fit: Which labels match: "equal" ones, "opposite" ones (1 and -1, ``a`` and ``A``), or these pairs.
        frame: "flat" (0 or ``FLAT`` on the border and nowhere else), "none", or a label that must line the
            border and may occur inside.
        turn: Whether pieces may be turned.
        fixed: For a column and row, the ``OrientedPiece`` that lies there.

    >>> left = dt.JigsawPiece("L", [dt.FLAT, 1, dt.FLAT, dt.FLAT])
    >>> right = dt.JigsawPiece("R", [dt.FLAT, dt.FLAT, dt.FLAT, -1])
    >>> dt.jigsaw.EdgePuzzle([left, right], fit="opposite").solve().status
    'solved'
    """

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
        """A result with a ``status``, and ``rows``, ``other``, ``reason`` and ``partial`` as that calls for.

        Args:
            unique: Whether to prove that the assembly is the only one.
            timeout: The most seconds to spend. By default there is no limit.
            threads: How many to use. By default, one for each core.
            progress: Called about ten times a second with how far the search has come.

        >>> puzzle = dt.jigsaw.cut("3x2").puzzle
        >>> sum(map(len, puzzle.solve().rows))
        6
        """
        return Solver(self, Budget(timeout, threads, progress)).solve(unique)

    def solutions(
        self, *, timeout: float | None = None, threads: int | None = None, progress: OnProgress | None = None
    ) -> Iterator[Assembly]:
        """Every layout that ``count`` counts, size by size. A time-out raises ``Stopped``.

        Args:
            timeout: The most seconds to spend. By default there is no limit.
            threads: How many to use. By default, one for each core.
            progress: Called about ten times a second with how far the search has come.

        >>> puzzle = dt.jigsaw.cut("3x2").puzzle
        >>> len(list(puzzle.solutions()))
        2
        """
        return Solver(self, Budget(timeout, threads, progress)).solutions()

    def count(
        self, *, timeout: float | None = None, threads: int | None = None, progress: OnProgress | None = None
    ) -> EdgeCount:
        """The layouts on one board. The puzzle needs a ``size`` where several could work.

        Args:
            timeout: The most seconds to spend. By default there is no limit.
            threads: How many to use. By default, one for each core.
            progress: Called about ten times a second with how far the search has come.

        >>> puzzle = dt.jigsaw.cut("3x2").puzzle
        >>> puzzle.count()
        EdgeCount(status='solved', total=2, up_to_rotation=1)
        """
        budget = Budget(timeout, threads, progress)
        try:
            return run_job(Solver(self, budget).count_job(), budget)
        except Stopped:
            return EdgeCount("stopped")
