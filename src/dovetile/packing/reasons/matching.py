"""The linear programme for pieces of two cells, which is a matching and so needs no simplex method.

Each cell that must be covered seeks a partner of its own among the cells that one piece can join it to. If
some cells have fewer neighbours than they are many (Hall's condition), they weigh -1 and the neighbours 1.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from dovetile.geometry.cells import Coordinates
from dovetile.packing.reasons.board import Board, Steps, batches

Graph = Sequence[Sequence[int]]

_ROOTS = 4  # of the cells left without a partner, how many are tried for the smallest reason


def only_pairs(board: Board) -> bool:
    return all(size == 2 for size, forms in zip(board.sizes, board.forms, strict=True) if forms)


def pair_weights(board: Board) -> Steps[dict[Coordinates, int]]:
    """Weights for a board with ``only_pairs``; none if halves of pieces can cover it."""
    graph = yield from graph_of(board)
    required = [n for n, cell in enumerate(board.cells) if cell not in board.optional]
    chosen_by, single = yield from matched(graph, required)
    crowds = []
    for root in single[:_ROOTS]:
        crowd, near = [root], set[int]()
        for seeker in crowd:
            fresh = [other for other in graph[seeker] if other not in near]
            near.update(fresh)
            crowd += map(chosen_by.__getitem__, fresh)
        crowds.append((crowd, near))
        yield 1000 * len(crowd)
    if not crowds:
        return {}
    crowd, near = min(crowds, key=lambda found: len(found[0]))
    weights = Counter(near)
    weights.subtract(crowd)
    return {board.cells[n]: weights[n] for n in sorted(weights) if weights[n]}


def graph_of(board: Board) -> Steps[Graph]:
    """For each cell, by number, the cells that a piece can join it to."""
    grid = board.grid
    index = {cell: n for n, cell in enumerate(board.cells)}
    graph: list[list[int]] = [[] for _ in board.cells]
    yield 300 * len(graph)
    for head, tail in dict.fromkeys(form.cells for forms in board.forms for form in forms):
        for batch in batches(board.cells):
            yield 600 * len(batch)
            starts = [cell for cell in batch if grid.kind(cell) == grid.kind(head)]
            for start, end in zip(starts, grid.shifted(starts, grid.offset(head, tail)), strict=True):
                if (other := index.get(end if grid.kinds == 1 else (*end[:2], tail[2]))) is not None:
                    graph[index[start]].append(other)
                    graph[other].append(index[start])
    return graph


def matched(graph: Graph, seekers: Sequence[int]) -> Steps[tuple[list[int], list[int]]]:
    """A largest matching, as the seeker that has chosen each cell or -1; and the seekers left single.

    Each round grows a tree of alternating paths from every single seeker at once, until it meets a free cell.
    """
    chosen_by, choice = [-1] * len(graph), [-1] * len(graph)
    single = list(seekers)
    while True:
        reached_from: dict[int, int] = {}
        front = [(root, root) for root in single]
        while front:
            following = []
            for batch in batches(front):
                yield 2000 + 900 * len(batch)
                for root, seeker in batch:
                    for cell in graph[seeker] if choice[root] < 0 else ():
                        if cell in reached_from:
                            continue
                        reached_from[cell] = seeker
                        if chosen_by[cell] >= 0:
                            following.append((root, chosen_by[cell]))
                            continue
                        while cell >= 0:
                            taker = chosen_by[cell] = reached_from[cell]
                            choice[taker], cell = cell, choice[taker]
                        break
            front = following
        before, single = single, [root for root in single if choice[root] < 0]
        if len(single) == len(before):
            return chosen_by, single
