"""Where the frame's label can lie inside a board.

A *skeleton* says which sides of each cell have the frame's label, as one hexadecimal digit a cell. Every
layout has exactly one. They are the layouts of a coarser puzzle in which all other labels are one, and where
they are few, searching each in turn skips a vast number of layouts that would fail only at the end.
"""

from dataclasses import replace

from dovetile import tuning
from dovetile.jigsaw.by_label.boards import Board, Setup
from dovetile.jigsaw.by_label.stock import Stock
from dovetile.jigsaw.layouts import look_of, pattern_of
from dovetile.search.budget import Budget

_SLICE = 200_000


def skeletons(stock: Stock, setup: Setup, budget: Budget) -> list[str] | None:
    """All the skeletons, or None if there are too many or the frame's label cannot lie inside."""
    fine, frame = stock.labelling, stock.labelling.frame
    if frame is None or not fine.mates[frame] or stock.slack(setup.size) == 0:
        return None
    labels = [int(label != frame) for label in fine.labels]
    of_frame = sorted({int(label != frame) for label in fine.mates[frame]})
    mates = [of_frame, [0, 1] if 1 in of_frame else [1]]
    coarse = Stock(replace(fine, labels=labels, looks=labels, mates=mates, frame=0), budget)
    board = Board(coarse, Setup(setup.size), budget)
    search, found = board.search(), []
    while not search.finished:
        budget.check()
        if search.advance(_SLICE, True):
            slots = board.layout(search.moves(), budget).slots
            found.append("".join(f"{pattern_of(look_of(labels, slot), 0):x}" for slot in slots))
        if len(found) * len(board.order) > tuning.SKELETON_CELLS or search.nodes > tuning.SKELETON_SEARCH:
            return None
    return found
