"""Islands: parts of the region that no placement joins to the rest, so that each must be filled by itself."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from dovetile.geometry.cells import Coordinates
from dovetile.packing.answers import Reason
from dovetile.packing.areas import adds_up
from dovetile.packing.copies import counts_left
from dovetile.packing.reasons.board import Board, Steps, batches
from dovetile.packing.reasons.plain import shortfall
from dovetile.words import counted

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle

Island = list[Coordinates]

_SEARCH_EFFORT = 30_000_000  # for one island
_MOST_SEARCHED_CELLS = 2000


def islands_of(board: Board) -> Steps[list[Island]]:
    """The islands, smallest first; none if there is only one, or if a piece in parts might join two."""
    grid = board.grid
    yield 5000 * sum(board.sizes)
    if any(forms and len(grid.islands(forms[0].cells)) > 1 for forms in board.forms):
        return []
    left = set(board.inside)
    yield 50 * len(left)
    islands = []
    for start in board.cells:
        if start not in left:
            continue
        left.remove(start)
        island, front = [], [start]
        while front:
            island += front
            found: list[Coordinates] = []
            for batch in batches(front):
                yield 5000 + 1000 * len(batch)
                for kind, steps in enumerate(grid.steps):
                    alike = [cell for cell in batch if cell[-1] == kind] if grid.kinds > 1 else batch
                    for step in steps:
                        near = grid.shifted(alike, step)
                        near = [cell for cell in near if cell in left]
                        left.difference_update(near)
                        found += near
            front = found
        islands.append(island)
        if not left:
            break
    return sorted(islands, key=len) if len(islands) > 1 else []


def by_island_area(board: Board, islands: Sequence[Island]) -> Steps[Reason | None]:
    supplies = [(size, 0, most) for size, _, most in board.supplies() if most != 0]
    for island in islands:
        yield 10_000 + 500 * len(supplies)
        area, holes = len(island), min(board.holes, len(board.optional.intersection(island)))
        if not adds_up(supplies, area, holes):
            most = sum(size * (area if most is None else most) for size, _, most in supplies)
            return _reason(board, island, shortfall([size for size, _, _ in supplies], most, area, holes))
    return None


def by_island_search(board: Board, islands: Sequence[Island]) -> Steps[Reason | None]:
    """A short search of each small island but the largest, with all of the pieces to choose from."""
    from dovetile.packing.solving import attempt

    seen = set()
    for island in islands[:-1]:
        if len(island) > _MOST_SEARCHED_CELLS:
            break
        yield 2000 * len(island)
        shape = board.grid.normalised(island)
        if shape in seen and not board.optional and not board.puzzle.colours:
            continue
        seen.add(shape)
        yield _SEARCH_EFFORT // 10 + 1000 * len(island) * sum(map(len, board.forms))
        if isinstance(attempt(island_puzzle(board.puzzle, island), board.budget, _SEARCH_EFFORT), Reason):
            return _reason(board, island, "no choice of the pieces fills it")
    return None


def island_puzzle(puzzle: Puzzle, island: Sequence[Coordinates]) -> Puzzle:
    """The island alone, with any of the pieces that are left."""
    inside = set(island)
    return puzzle._with(
        region=island,
        pieces=[
            replace(piece, count="any" if most is None else (0, most))
            for piece, (_, most) in zip(puzzle.pieces, counts_left(puzzle), strict=True)
        ],
        optional=puzzle.optional & inside,
        colours={cell: colour for cell, colour in puzzle.colours.items() if cell in inside},
        fixed=(),
        labels=None,
    )


def _reason(board: Board, island: Island, why: str) -> Reason:
    cells = board.grid.public(sorted(island, key=board.grid.reading_key))
    message = f"the island of {counted(len(cells), 'cell')} at {list(cells[0])} is cut off, and {why}"
    return Reason("island", message, cells=dict.fromkeys(cells, 1))
