"""Finding the layouts of a labelled puzzle."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing

from dovetile import tuning
from dovetile.jigsaw.by_label.boards import Board, Setup
from dovetile.jigsaw.by_label.branches import Deepest, Finder
from dovetile.jigsaw.by_label.planning import one_of_each, tuned
from dovetile.jigsaw.by_label.restarts import with_restarts
from dovetile.jigsaw.by_label.stock import Stock
from dovetile.jigsaw.layouts import Layout, Size, same_assembly
from dovetile.search.budget import Budget
from dovetile.search.runner import run


def layouts_on(boards: Sequence[Board], budget: Budget, record: Deepest) -> Generator[Layout, None, None]:
    with closing(run([Finder(board, record) for board in boards], budget)) as found:
        for board, moves in found:
            yield board.layout(moves, budget)


def some_layouts(
    stock: Stock, sizes: Iterable[Size], budget: Budget, record: Deepest
) -> Generator[Layout, None, None]:
    """At least one turn of every layout on these sizes. It may lie either way round."""
    for size in sizes:
        if stock.slack(size) >= 0:
            ways = one_of_each(stock, size, budget, exactly=False) or [[Setup(size)]]
            boards = tuned(stock, ways, budget)
            if _is_endless(boards, budget):
                yield from with_restarts(stock, size, budget, record)
            else:
                yield from layouts_on(boards, budget, record)


def _is_endless(boards: Sequence[Board], budget: Budget) -> bool:
    if not boards or boards[0].setup.skeleton or len(boards[0].order) > tuning.RESTART_CELLS:
        return False
    return sum(boards[0].widths(max(1, 3000 // len(boards[0].order)), budget)) > tuning.RESTART_NODES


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
