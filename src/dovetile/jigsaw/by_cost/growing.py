"""Lay loose pieces beside those on a board, the surest place first."""

from heapq import heappop, heappush

import numpy as np

from dovetile import tuning
from dovetile.jigsaw.by_cost.boards import Board, Place, Size, around, choices
from dovetile.jigsaw.by_cost.merits import Merits
from dovetile.search.budget import Budget


def grown(
    start: Board, merits: Merits, budget: Budget, *, frame: Size | None = None, span: Size | None = None
) -> Board:
    """The board with every piece that can be added, however poorly it fits.

    A place is surer the better its best piece fits and the further the next falls behind. Merits add up, so
    places with several neighbours go first, and a poor piece is laid only when nothing else is left.
    A ``frame`` has its corner at (0, 0). A ``span`` bounds the width and height, wherever they come to lie.
    """
    board = dict(start)
    taken = np.zeros(merits.slots, np.float32)  # minus infinity for the slots of laid pieces
    taken.reshape(-1, 4)[[north >> 2 for north in board.values()]] = -np.inf
    queue: list[tuple[float, Place, int]] = []
    offers: dict[Place, tuple[float, Place, int]] = {}  # the entry of the queue that still holds
    columns, rows = {x for x, _ in board}, {y for _, y in board}

    def has_room(x: int, y: int) -> bool:
        if span:
            width, height = len(columns) + (x not in columns), len(rows) + (y not in rows)
            fits_turned = merits.turn and width <= span[1] and height <= span[0]
            return fits_turned or (width <= span[0] and height <= span[1])
        return not frame or (0 <= x < frame[0] and 0 <= y < frame[1])

    def offer(place: Place) -> None:
        offers.pop(place, None)
        if place in board or not has_room(*place):
            return
        budget.nodes += 1
        total = choices(board, place, merits, frame)
        total += taken
        north = int(total.argmax())
        if (best := float(total[north])) > -np.inf:
            total[north] = -np.inf
            lead = min(best - float(total.max()), tuning.FIT_MOST_MERIT)
            offers[place] = (-best - lead, place, north)
            heappush(queue, offers[place])

    for place in {beside for laid in board for beside in around(laid)}:
        offer(place)
    while queue and 4 * len(board) < merits.slots:
        budget.check()
        _, place, north = entry = heappop(queue)
        if offers.get(place) != entry or not has_room(*place):
            continue
        if taken[north]:
            offer(place)
            continue
        board[place] = north
        taken.reshape(-1, 4)[north >> 2] = -np.inf
        columns.add(place[0])
        rows.add(place[1])
        for changed in (place, *around(place)):
            offer(changed)
    return board
