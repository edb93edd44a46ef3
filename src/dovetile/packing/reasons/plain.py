"""The plainest reasons: the areas differ, no piece reaches a cell, or a piece fits nowhere."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from dovetile.geometry.cells import Coordinates
from dovetile.packing.answers import Reason
from dovetile.packing.areas import adds_up
from dovetile.packing.pieces import Form
from dovetile.packing.reasons.board import Board, Steps, batches
from dovetile.words import counted, joined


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
        message = f"{region}, and {shortfall([size for size, _, _ in supplies], most, area, board.holes)}"
    return Reason("area", message)


def shortfall(sizes: Sequence[int], most: int, area: int, holes: int) -> str:
    """Why pieces of these sizes, which cover ``most`` cells at best, miss an area."""
    if most < area - holes:
        return f"the pieces cover only {most:,}"
    listed = joined([str(size) for size in sorted(set(sizes))])
    limited = adds_up([(size, 0, None) for size in sizes], area, holes)
    return f"pieces of {listed} cells{', in the numbers allowed,' * limited} cannot add up to that"


def by_reach(board: Board) -> Steps[Reason | None]:
    bare = yield from unreached(board)
    if required := [cell for cell in bare if cell not in board.optional]:
        more = f", nor {counted(len(required) - 1, 'other')}" * (len(required) > 1)
        message = f"no piece can cover cell {list(required[0])}{more}"
        return Reason("uncoverable", message, cells=dict.fromkeys(required, 1))
    if len(bare) > board.holes:
        message = f"no piece can cover {counted(len(bare), 'cell')}, and at most {board.holes} may stay empty"
        return Reason("uncoverable", message, cells=dict.fromkeys(bare, 1))
    return None


def unreached(board: Board) -> Steps[list[Coordinates]]:
    """Each form in turn is laid, by each of its cells, on the cells that nothing has reached yet."""
    yield 100 * len(board.cells)
    usable = [forms for forms, (_, most) in zip(board.forms, board.given, strict=True) if most != 0]
    ways = [(form, own) for forms in usable for form in forms for own in form.cells]
    bare: list[Coordinates] = []
    for batch in batches(board.cells):
        for form, own in ways:
            if not batch:
                break
            reached = set((yield from _under(board, form, own, batch)))
            batch = [cell for cell in batch if cell not in reached]
        bare += batch
    return bare


def by_misfit(board: Board) -> Steps[Reason | None]:
    """A piece with no placement may weigh anything, so it alone makes a ``weights`` reason."""
    for members, forms, (least, _) in zip(board.members, board.forms, board.forced, strict=True):
        if not least:
            continue
        for batch, form in product(batches(board.cells), forms):
            if (yield from _under(board, form, form.cells[0], batch)):
                break
        else:
            names = [board.original.pieces[member].name or "" for member in members]
            which = f"piece {names[0]}" + " or one like it" * (len(names) > 1)
            return Reason(
                "weights", f"{which} must be used, and fits nowhere", 0, {}, dict.fromkeys(names, -1)
            )
    return None


def _under(
    board: Board, form: Form, own: Coordinates, cells: Sequence[Coordinates]
) -> Steps[Sequence[Coordinates]]:
    """Those of the cells on which the form can lie with this cell of its own."""
    grid, puzzle, inside = board.grid, board.puzzle, board.inside
    if grid.kinds > 1:
        cells = [cell for cell in cells if cell[-1] == own[-1]]
    for other in form.cells:
        if other != own and cells:
            yield 3000 + 250 * len(cells)
            landing = grid.shifted(cells, grid.offset(own, other))
            if grid.kinds > 1:
                landing = [(x, y, other[-1]) for x, y, _ in landing]
            cells = [cell for cell, there in zip(cells, landing, strict=True) if there in inside]
    if form.colours and puzzle.colours:
        yield 3000 * len(cells)
        cells = [c for c in cells if puzzle._suits(form, grid.shifted(form.cells, grid.offset(own, c)))]
    return cells
