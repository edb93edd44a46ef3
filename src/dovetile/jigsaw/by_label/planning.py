"""Choosing how to search a board: which symmetry to break, and in what order to fill the cells.

Choices are made by random descents with fixed seeds, so they are the same on every run.
"""

from collections.abc import Sequence

from dovetile import tuning
from dovetile.jigsaw.by_label.boards import Board, Setup
from dovetile.jigsaw.by_label.skeletons import skeletons
from dovetile.jigsaw.by_label.stock import Stock
from dovetile.jigsaw.layouts import Size
from dovetile.jigsaw.orders import ORDERS
from dovetile.search.budget import Budget, paced


def turns_of(size: Size) -> Sequence[int]:
    """The quarter turns that leave a board as it is."""
    return (0, 1, 2, 3) if size[0] == size[1] else (0, 2)


def one_of_each(stock: Stock, size: Size, budget: Budget, *, exactly: bool) -> list[list[Setup]]:
    """Ways to search one layout of each set that differ only by a turn of the whole; none if there is no way.

    Each way is a list of setups to be searched together. Unless ``exactly``, a way may meet a set more than
    once.
    """
    if stock.fixed or not stock.labelling.turning or size == (1, 1):
        return []
    if corners := [
        move for move in _corners(stock, size, budget) if not exactly or stock.copies[move >> 2] == 1
    ]:
        long, short = max(size), min(size)
        sizes = [(long, short), (short, long)] if long > short > 1 else [(long, short)]
        return [[Setup(each, corner=move) for each in sizes] for move in corners[:4]]
    single = (
        n for n in paced(range(stock.loose), budget) if stock.copies[n] == 1 and stock.turns[n] == 0b1111
    )
    return [] if (steady := next(single, None)) is None else [[Setup(size, steady=steady)]]


def _corners(stock: Stock, size: Size, budget: Budget) -> list[int]:
    """For each type that can lie only in a corner, the move that puts it at the top left."""
    outer = bytearray(not each for each in paced(stock.mated, budget))
    if stock.labelling.frame is not None and stock.slack(size) == 0:
        outer[stock.labelling.frame] = True
    wanted = (1, 0, min(size) == 1, 1)
    sides = stock.sides
    starts = (move for move in paced(range(len(sides)), budget) if outer[sides[move]])
    return [move for move in starts if tuple(outer[label] for label in stock.shown(move)) == wanted]


def tuned(
    stock: Stock, ways: Sequence[Sequence[Setup]], budget: Budget, *, counting: bool = False
) -> list[Board]:
    """The boards of the cheapest of the ways, each in its cheapest order."""
    boards = [Board(stock, setup, budget) for setup in ways[0]]
    if len(boards[0].order) > tuning.PLANNED_CELLS:
        return boards
    nodes = sum(boards[0].widths(tuning.DESCENTS, budget))
    if nodes < tuning.UNPLANNED_NODES:
        return boards
    descents = int(min(tuning.DESCENTS + nodes / 20_000, 100_000 / len(boards[0].order)))

    def cost(setup: Setup) -> float:
        board = Board(stock, setup, budget)
        speed = tuning.BATCH_SPEED if counting and not setup.skeleton and board.packed.usable else 1
        return sum(board.widths(descents, budget)) / speed * (0.8 if setup.order == "shells" else 1)

    def ordered(setup: Setup) -> Setup:
        return min((setup._replace(order=order) for order in ORDERS), key=cost)

    firsts = [ordered(setup) for setup in ways[0]]
    options = [[p._replace(order=first.order) for p, first in zip(way, firsts, strict=True)] for way in ways]
    setups: list[Setup] = []
    for setup in options[0] if len(options) == 1 else min(options, key=lambda way: sum(map(cost, way))):
        found = (
            skeletons(stock, setup, budget) if nodes > tuning.SKELETON_NODES and not setup.symmetry else None
        )
        parts = [setup] if found is None else [setup._replace(skeleton=each) for each in found]
        if found:
            order = ordered(parts[len(parts) // 2]).order
            parts = [part._replace(order=order) for part in parts]
            sample = parts[:: 1 + len(parts) // 8]
            if sum(map(cost, sample)) * len(parts) / len(sample) > cost(setup):
                parts = [setup]
        setups += parts
    return [Board(stock, setup, budget) for setup in setups]
