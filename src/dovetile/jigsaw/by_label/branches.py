"""The kernel's search as tasks: the layouts of a board that start with some forced moves."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self, TypeVar

from dovetile import tuning
from dovetile._kernel import edges
from dovetile.jigsaw.by_label.boards import Board
from dovetile.search.tasks import Task

T = TypeVar("T")
Found = tuple[Board, list[int]]


class Branch(Task[T]):
    def __init__(self, board: Board, prefix: Sequence[int] = (), share: float = 1.0) -> None:
        self.board = board
        self.prefix = prefix
        self.left = self._share = share

    @cached_property
    def search(self) -> edges.Search:
        return self.begin()

    def begin(self) -> edges.Search:
        return self.board.search(self.prefix)

    def search_on(self, work: int, *, halt: bool) -> int:
        """Search on, and return the number of layouts met. With ``halt``, stop at the first."""
        search = self.search
        found = search.advance(work, halt)
        self.nodes, self.finished = search.nodes, search.finished
        self.left = 0.0 if self.finished else self._share * (1 - search.done())
        return found

    def like(self, prefix: Sequence[int], share: float) -> Self:
        """The same kind of task, for other forced moves."""
        part = object.__new__(type(self))
        part.__dict__.update(self.__dict__, nodes=0, finished=False, prefix=prefix, left=share, _share=share)
        part.__dict__.pop("search", None)
        return part

    def split(self) -> Sequence[Self]:
        if self.finished or len(self.board.order) > tuning.SPLIT_CELLS:
            return ()
        if "search" not in self.__dict__:
            prefixes = self.board.search(self.prefix).fork()
            parts = [self.like(prefix, self.left / len(prefixes)) for prefix in prefixes]
            if parts:
                self.finished, self.left = True, 0.0
            return parts
        prefixes = self.search.split()
        if not prefixes:
            return ()
        # With k moves given away, this task has the rest of one move, and each of the others a whole one.
        rest = 1 - self.search.done()
        self._share = self.left / (len(prefixes) + rest)
        self.left = self._share * rest
        return [self.like(prefix, self._share) for prefix in prefixes]


class Deepest:
    """The search that has laid the most pieces, for when time runs out."""

    def __init__(self) -> None:
        self.best: tuple[int, Board, edges.Search] | None = None

    def note(self, board: Board, search: edges.Search) -> None:
        if self.best is None or search.reach > self.best[0]:
            self.best = search.reach, board, search


class Finder(Branch[Found]):
    """Gives each layout's moves."""

    def __init__(self, board: Board, record: Deepest, share: float = 1.0) -> None:
        super().__init__(board, share=share)
        self.record = record

    def advance(self, work: int) -> Sequence[Found]:
        found = self.search_on(work, halt=True)
        self.record.note(self.board, self.search)
        return [(self.board, self.search.moves())] if found else ()
