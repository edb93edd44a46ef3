"""The plainest reasons: the areas differ, or no piece reaches a cell."""

from __future__ import annotations

from collections.abc import Sequence

from dovetile.geometry.grids import Coordinates
from dovetile.packing.answers import Reason
from dovetile.packing.areas import adds_up
from dovetile.packing.reasons.board import Board, Steps, batches, counted


def by_area(board: Board) -> Reason | None:
    supplies, area = [supply for supply in board.supplies() if supply[2] != 0], len(board.cells)
    if adds_up(supplies, area, board.holes):
        return None
    least = sum(size * least for size, least, _ in supplies)
    most = sum(size * (area if most is None else most) for size, _, most in supplies)
    left = " left" * bool(board.puzzle.fixed)
    region = f"the region has {counted(area, 'cell')}{left}"
    if least > area:
        message = (
            f"the pieces{left} have {'at least ' * (least < most)}{counted(least, 'cell')}, but {region}"
        )
    else:
        region += f", of which at most {board.holes:,} may stay empty" * bool(board.holes)
        message = f"{region}, and {shortfall([size for size, _, _ in supplies], most, area - board.holes)}"
    return Reason("area", message)


def shortfall(sizes: Sequence[int], most: int, needed: int) -> str:
    """Why pieces of these sizes, which cover ``most`` cells at best, miss an area."""
    if most < needed:
        return f"the pieces cover only {most:,}"
    *others, last = map(str, sorted(set(sizes)))
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"pieces of {listed} cells, in the numbers allowed, cannot add up to that"


def by_reach(board: Board) -> Steps[Reason | None]:
    """Each form in turn is laid, by each of its cells, on the cells that nothing has reached yet."""
    grid, puzzle = board.grid, board.puzzle
    inside: set[Coordinates] = set()
    for batch in batches(board.cells):
        inside.update(batch)
        yield 100 * len(batch)
    forms = [
        form for own, (_, most) in zip(board.forms, board.given, strict=True) if most != 0 for form in own
    ]
    ways = [(form, own) for form in forms for own in form.cells]
    bare: list[Coordinates] = []
    for batch in batches(board.cells):
        for form, own in ways:
            if not batch:
                break
            under = [cell for cell in batch if cell[-1] == own[-1]] if grid.kinds > 1 else batch
            for other in form.cells:
                if other != own and under:
                    yield 3000 + 250 * len(under)
                    cells = grid.shifted(under, grid.offset(own, other))
                    if grid.kinds > 1:
                        cells = [(x, y, other[-1]) for x, y, _ in cells]
                    under = [cell for cell, there in zip(under, cells, strict=True) if there in inside]
            if form.colours and puzzle.colours:
                yield 3000 * len(under)
                under = [
                    c for c in under if puzzle._suits(form, grid.shifted(form.cells, grid.offset(own, c)))
                ]
            reached = set(under)
            batch = [cell for cell in batch if cell not in reached]
        bare += batch
    if required := [cell for cell in bare if cell not in board.optional]:
        more = f", nor {counted(len(required) - 1, 'other')}" * (len(required) > 1)
        message = f"no piece can cover cell {list(required[0])}{more}"
        return Reason("uncoverable", message, cells=dict.fromkeys(required, 1))
    if len(bare) > board.holes:
        message = f"no piece can cover {counted(len(bare), 'cell')}, and at most {board.holes} may stay empty"
        return Reason("uncoverable", message, cells=dict.fromkeys(bare, 1))
    return None
