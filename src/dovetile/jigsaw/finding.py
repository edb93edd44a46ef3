"""Finding the layouts of a labelled puzzle."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing

from dovetile.jigsaw.boards import Board, Plan
from dovetile.jigsaw.layouts import Layout, Size, same_assembly
from dovetile.jigsaw.plans import one_of_each, tuned
from dovetile.jigsaw.scouts import scouted
from dovetile.jigsaw.stock import Stock
from dovetile.jigsaw.walks import Finder, Record
from dovetile.search.budget import Budget
from dovetile.search.runner import run

_ENDLESS = 1e11  # nodes
_MOST_SCOUTED = 20_000  # cells


def layouts_on(boards: Sequence[Board], budget: Budget, record: Record) -> Generator[Layout, None, None]:
    with closing(run([Finder(board, record) for board in boards], budget)) as found:
        for board, moves in found:
            yield board.layout(moves, budget)


def some_layouts(
    stock: Stock, sizes: Iterable[Size], budget: Budget, record: Record
) -> Generator[Layout, None, None]:
    """At least one turn of every layout on these sizes. It may lie either way round."""
    for size in sizes:
        if stock.slack(size) >= 0:
            ways = one_of_each(stock, size, budget, exactly=False) or [[Plan(size)]]
            boards = tuned(stock, ways, budget)
            if _is_endless(boards, budget):
                yield from scouted(stock, size, budget, record)
            else:
                yield from layouts_on(boards, budget, record)


def _is_endless(boards: Sequence[Board], budget: Budget) -> bool:
    if not boards or boards[0].plan.skeleton or len(boards[0].order) > _MOST_SCOUTED:
        return False
    return sum(boards[0].widths(max(1, 3000 // len(boards[0].order)), budget)) > _ENDLESS


def distinct(
    layouts: Generator[Layout, None, None],
    found: list[Layout],
    wanted: int,
    alike: Callable[[int, int], bool],
    budget: Budget,
) -> None:
    """Add different assemblies to ``found`` until it has enough. It keeps them if the search is stopped."""
    with closing(layouts):
        while len(found) < wanted and (layout := next(layouts, None)):
            if not any(same_assembly(layout, other, alike, budget) for other in found):
                found.append(layout)
